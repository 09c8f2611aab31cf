// Joins the controls, the address and the two panes. The address holds the whole view, so any view is a link.

/** With no more sites than this, a filter opens every group that has some. */
const FEW_SITES = 300;

const view = { query: '', hidden: [], only: 'all', by: null };
const tree = new Tree(byId('tree'), describeRow, showDetail);

function describeRow(node, level) {
  if (node instanceof Site) {
    const other = view.by === 'file' ? node.target : node.caller;
    return [
      h(`span.mark.${node.verdict}`, { role: 'img', 'aria-label': node.verdict }, VERDICTS[node.verdict].mark),
      h('span.name', { title: other }, place(baseName(node.file.path), node.line), ' ', h('span.faint', shortSignature(other))),
      node.novelty && h('span.badge.onward', node.novelty),
    ];
  }
  const [name, rest] = level > 1 ? [shortSignature(node.name)] : splitName(node.name);
  return [
    h('span.name', { title: node.name }, name, ' ', rest && h('span.faint', rest)),
    h('span.count', `${number(node.tally.covered)} / ${number(node.tally.total)}`),
    bar(node.tally),
  ];
}

/** What people know a file or a dependency by, and the rest of its name. */
function splitName(name) {
  if (view.by === 'module') return [name];
  if (view.by === 'file') return [baseName(name), name.slice(0, -baseName(name).length)];
  const [group, artifact, ...version] = name.split(':');
  return version.length ? [artifact, `${version.join(':')} \u00b7 ${group}`] : [name];
}

function showDetail(node) {
  const content = !node ? overview(tree.root) : node instanceof Site ? siteDetail(node) : groupDetail(node);
  byId('detail').replaceChildren(...content.filter(Boolean));
  byId('detail').scrollTop = 0;
  writeAddress();
}

function writeAddress() {
  const entries = Object.entries({
    site: tree.selected?.id,
    q: view.query,
    hide: view.hidden.join(),
    only: view.only !== 'all' && view.only,
    by: view.by !== 'dependency' && view.by,
  });
  try {
    history.replaceState(null, '', `#${new URLSearchParams(entries.filter(([, value]) => value))}`);
  } catch {
    // Browsers refuse this in a sandboxed frame, and when it comes too often. The view works without it.
  }
}

function update(changes) {
  const regroup = changes.by && changes.by !== view.by;
  Object.assign(view, changes);
  if (regroup) tree.root = groupSites(view.by);
  const count = tree.root.filter(siteFilter(view));
  const isSearch = view.query.trim() !== '' || view.only !== 'all';
  for (const group of tree.root.children) {
    group.open = isSearch || tree.root.children.length === 1;
    for (const method of group.children) method.open = isSearch && count <= FEW_SITES;
  }
  if (byId('search').value !== view.query) byId('search').value = view.query;
  byId('only').value = view.only;
  byId('by').value = view.by;
  for (const button of byId('verdicts').children) button.setAttribute('aria-pressed', !view.hidden.includes(button.value));
  byId('status').textContent = count === sites.length
    ? `${counted(count, 'call')}. Each bar shows how many are covered.`
    : `${count ? number(count) : 'None'} of ${counted(sites.length, 'call')} ${count === 1 ? 'matches' : 'match'}.`;
  byId('tree').scrollTop = 0;
  tree.select(tree.selected instanceof Site && siteFilter(view)(tree.selected) ? tree.selected : null);
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const id = address.get('site');
  tree.selected = id && sites.find((site) => site.id === id);
  const isLost = id && !tree.selected;
  update({
    query: address.get('q') ?? '',
    hidden: (address.get('hide') ?? '').split(',').filter((word) => Object.hasOwn(VERDICTS, word)),
    only: SUBSETS.has(address.get('only')) ? address.get('only') : 'all',
    by: Object.hasOwn(GROUPINGS, address.get('by')) ? address.get('by') : 'dependency',
  });
  if (isLost) {
    byId('detail').prepend(h('p.notice.unknown', 'The link may be from another build: there is no site ', h('code', id)));
  }
}

function setUpTheme() {
  const KEY = 'fika-api-finder.theme';
  const system = matchMedia('(prefers-color-scheme: dark)');
  // Storage is denied to a sandboxed page.
  const stored = (use) => { try { return use(localStorage); } catch { return null; } };
  let chosen = stored((storage) => storage.getItem(KEY));
  const isDark = () => (chosen ? chosen === 'dark' : system.matches);
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
    byId('theme').textContent = isDark() ? 'Light theme' : 'Dark theme';
  };
  byId('theme').addEventListener('click', () => {
    chosen = isDark() ? 'light' : 'dark';
    stored((storage) => storage.setItem(KEY, chosen));
    apply();
  });
  system.addEventListener('change', apply);
  apply();
}

function setUpFilters() {
  const toggled = (verdict) =>
    (view.hidden.includes(verdict) ? view.hidden.filter((other) => other !== verdict) : [...view.hidden, verdict]);
  byId('verdicts').append(...Object.keys(VERDICTS).map((verdict) =>
    h(`button.${verdict}`, { value: verdict, click: () => update({ hidden: toggled(verdict) }) }, verdictMark(verdict),
      ` ${capitalised(verdict)} ${number(sites.filter((site) => site.verdict === verdict).length)}`)));
  for (const [value, [label, holds]] of SUBSETS) {
    if (value === 'all' || sites.some(holds)) byId('only').append(h('option', { value }, label));
  }
  if (GROUPINGS.module) byId('by').append(h('option', { value: 'module' }, 'By module'));
  byId('search').addEventListener('input', ({ target }) => update({ query: target.value }));
  byId('only').addEventListener('change', ({ target }) => update({ only: target.value }));
  byId('by').addEventListener('change', ({ target }) => update({ by: target.value }));
  byId('overview').addEventListener('click', () => tree.select(null));
}

function onPageKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inSearch = event.target === byId('search');
  if (event.key === '/' && !inSearch) {
    byId('search').focus();
    byId('search').select();
  } else if (event.key === 'Escape' && view.query && (inSearch || event.target === byId('tree'))) {
    update({ query: '' });
  } else if (event.key === 'Escape' || (inSearch && ['Enter', 'ArrowDown'].includes(event.key))) {
    byId('tree').focus();
  } else {
    return;
  }
  event.preventDefault();
}

function showHeader() {
  const { tally } = tree.root;
  document.title = `${visible(data.title)}: calls into dependencies`;
  byId('home').textContent = visible(data.title);
  if (data.gates.length) {
    const passed = data.gates.every((gate) => gate.passed);
    byId('totals').append(h(`span.badge.${passed ? 'covered' : 'uncovered'}`, passed ? 'Gate passed' : 'Gate failed'));
  }
  if (tally.total) byId('totals').append(h('span', h('b', percentage(tally.covered, tally.total)), ' covered'), bar(tally));
}

setUpTheme();
setUpFilters();
readAddress();
showHeader();
window.addEventListener('hashchange', readAddress);
document.addEventListener('keydown', onPageKey);
