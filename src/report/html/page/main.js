// Joins the controls, the address and the two panes.

/** With no more calls than this, a search opens every group that has some. */
const FEW_CALLS = 300;

const tree = new Tree(byId('tree'), describeRow, (node) => {
  showDetail(node);
  setPaneOpen(node instanceof Call);
});

/** The calls that Next and Previous visit, among all the calls and groups that the filter lets by. */
let tour = { stops: [], nodes: [] };

function describeRow(node) {
  if (node instanceof Call) {
    const other = view.by === 'file' ? node.target : node.caller;
    return [
      h(`span.mark.${node.verdict}`, { role: 'img', 'aria-label': node.verdict }, VERDICTS[node.verdict].mark),
      h('span.name', { title: other }, place(baseName(node.file.path), node.line), ' ',
        h('span.faint', wrapping(shortSignature(other))), ...badges(node)),
    ];
  }
  const [name, rest] = LABELS[node.kind](node.name);
  const open = ['uncovered', 'unknown'].filter((verdict) => node.tally[verdict]);
  return [
    h('span.name', { title: node.name }, wrapping(name), ' ', rest && h('span.faint', wrapping(rest))),
    h('span.count', (open.length ? open : ['covered']).map((verdict) =>
      h(`span.${verdict}`, `${number(node.tally[verdict])} ${verdict}`))),
    bar(node.whole),
  ];
}

function planTour() {
  const nodes = tree.root.descendants();
  const shown = nodes.filter((node) => node instanceof Call);
  const notCovered = shown.filter((call) => call.verdict !== 'covered');
  tour = { stops: notCovered.length ? notCovered : shown, nodes };
}

/** The stop after or before what is selected, in closed groups too. */
function neighbour(step) {
  const { nodes, stops } = tour;
  const isStop = (node) => node instanceof Call && (node.verdict !== 'covered' || stops[0].verdict === 'covered');
  for (let at = nodes.indexOf(tree.selected) + step; at >= 0 && at < nodes.length; at += step) {
    if (isStop(nodes[at])) return nodes[at];
  }
  return null;
}

function goOn(step) {
  const call = neighbour(step);
  if (call) tree.select(call);
}

/** A narrow window has room for the details only while they are wanted. */
const setPaneOpen = (isOpen) => document.body.classList.toggle('with-pane', isOpen);

function showDetail(node) {
  const content = !node ? overview(tree.root) : node instanceof Call ? callDetail(node) : groupDetail(node);
  byId('detail').replaceChildren(...content.filter(Boolean));
  byId('detail').scrollTop = 0;
  const at = tour.stops.indexOf(node);
  byId('position').textContent = at < 0 ? '' : `${number(at + 1)} of ${number(tour.stops.length)}`;
  // A disabled button would lose the focus.
  byId('previous').setAttribute('aria-disabled', !neighbour(-1));
  byId('next').setAttribute('aria-disabled', !neighbour(1));
  byId('copy').textContent = 'Copy link';
  writeAddress(node);
}

/** No filter closes a group. Only those that one search opened are closed for the next. */
function openMatches(before) {
  const isNewSearch = view.query !== before.query;
  const isNewSubset = view.only !== before.only && view.only !== 'all';
  const isSearching = view.query.trim() !== '' && (isNewSearch || view.by !== before.by);
  for (const top of tree.root.children) {
    for (const group of [top, ...top.children]) {
      if (isNewSearch && group.isOpenForSearch) group.open = group.isOpenForSearch = false;
      const fits = group.tally.total > 0 && (group === top || tree.root.tally.total <= FEW_CALLS);
      if (fits && !group.open && (isSearching || isNewSubset)) Object.assign(group, { open: true, isOpenForSearch: isSearching });
    }
  }
}

function showChoices() {
  if (byId('search').value !== view.query) byId('search').value = view.query;
  byId('only').value = view.only;
  byId('by').value = view.by;
  for (const chip of byId('verdicts').children) {
    chip.setAttribute('aria-pressed', view.hidden.length ? chip.value !== '' && !view.hidden.includes(chip.value) : chip.value === '');
  }
  const count = tree.root.tally.total;
  byId('status').textContent = count === calls.length
    ? `${counted(count, 'call')}. Each bar shows how many are covered.`
    : `${count ? number(count) : 'None'} of ${counted(calls.length, 'call')} ${count === 1 ? 'matches' : 'match'}.`;
}

function applyChoices(changes) {
  const before = { ...view };
  Object.assign(view, changes);
  tree.root = rootOf(view.by);
  tree.root.filter(callFilter(view));
  openMatches(before);
  planTour();
  showChoices();
  if (view.query !== before.query || view.by !== before.by) byId('tree').scrollTop = 0;
}

/** What is selected stays so while the list has it. */
function update(changes) {
  applyChoices(changes);
  tree.mark(tour.nodes.includes(tree.selected) ? tree.selected : null);
  showDetail(tree.selected);
}

function followAddress() {
  const { choices, node, lost } = readAddress();
  applyChoices(choices);
  if (node instanceof Group) node.open = true;
  tree.select(node ?? null);
  if (!lost) return;
  const [kind, name] = lost;
  byId('detail').prepend(h('p.notice.unknown', `The link may be from another build: there is no ${kind} `, h('code', name)));
  setPaneOpen(true);
}

async function copyLink({ target }) {
  try {
    await navigator.clipboard.writeText(location.href.split('#')[0] + linkTo(tree.selected));
    target.textContent = 'Copied';
  } catch {
    target.textContent = 'Copy it from the address bar';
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

/** A click shows this verdict alone, and a second one all again. With a modifier, it adds or removes the verdict. */
function hiddenAfterClick(verdict, { shiftKey, ctrlKey, metaKey }) {
  const all = Object.keys(VERDICTS);
  const pressed = view.hidden.length ? all.filter((one) => !view.hidden.includes(one)) : [];
  const others = pressed.filter((one) => one !== verdict);
  const isAdding = shiftKey || ctrlKey || metaKey;
  const wanted = pressed.includes(verdict) && (isAdding || !others.length) ? others : [verdict, ...(isAdding ? others : [])];
  return wanted.length ? all.filter((one) => !wanted.includes(one)) : [];
}

function setUpControls() {
  const { whole } = rootOf(view.by);
  byId('verdicts').append(
    h('button.onward', { value: '', click: () => update({ hidden: [] }) }, `All ${number(whole.total)}`),
    ...Object.keys(VERDICTS).map((verdict) =>
      h(`button.${verdict}`, { value: verdict, click: (event) => update({ hidden: hiddenAfterClick(verdict, event) }) },
        verdictMark(verdict), ` ${capitalised(verdict)} ${number(whole[verdict])}`)));
  for (const [value, [label, holds]] of SUBSETS) {
    if (value === 'all' || calls.some(holds)) byId('only').append(h('option', { value }, label));
  }
  if (GROUPINGS.module) byId('by').append(h('option', { value: 'module' }, 'By module'));
  byId('search').addEventListener('input', ({ target }) => update({ query: target.value }));
  byId('only').addEventListener('change', ({ target }) => update({ only: target.value }));
  byId('by').addEventListener('change', ({ target }) => update({ by: target.value }));
  byId('overview').addEventListener('click', () => {
    tree.select(null);
    setPaneOpen(true);
  });
  byId('previous').addEventListener('click', () => goOn(-1));
  byId('next').addEventListener('click', () => goOn(1));
  byId('copy').addEventListener('click', copyLink);
  byId('close').addEventListener('click', () => setPaneOpen(false));
}

function onPageKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inSearch = event.target === byId('search');
  if (event.key === '/' && !inSearch) {
    setPaneOpen(false);
    byId('search').focus();
    byId('search').select();
  } else if ((event.key === 'n' || event.key === 'p') && !inSearch) {
    goOn(event.key === 'n' ? 1 : -1);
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
  const { whole } = tree.root;
  document.title = `${visible(data.title)}: calls into dependencies`;
  byId('home').textContent = visible(data.title);
  if (data.gates.length) {
    const passed = data.gates.every((gate) => gate.passed);
    byId('totals').append(h(`span.badge.${passed ? 'covered' : 'uncovered'}`, passed ? 'Gate passed' : 'Gate failed'));
  }
  if (data.recordCommand) byId('totals').append(h('span.badge.unknown', 'No coverage data'));
  else if (whole.total) byId('totals').append(h('span', h('b', percentage(whole.covered, whole.total)), ' covered'), bar(whole));
}

setUpTheme();
setUpControls();
followAddress();
showHeader();
window.addEventListener('hashchange', followAddress);
document.addEventListener('keydown', onPageKey);
