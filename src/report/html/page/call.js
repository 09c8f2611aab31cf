// The details of a call: its verdict, its tests and its paths.

const MOST_LISTED = 200;
const facts = (pairs) => h('dl', pairs.flatMap(([term, value]) => [h('dt', term), h('dd', value)]));

function list(items, describe, most = MOST_LISTED) {
  const element = h('ul.list', items.slice(0, most).map((item) => h('li', describe(item))));
  const showMore = () => element.replaceWith(list(items, describe, most + MOST_LISTED * 5));
  if (items.length > most) {
    element.append(h('li', h('button', { click: showMore }, `${number(items.length - most)} more`)));
  }
  return element;
}

const section = (heading, items, ...content) => (items.length ? [h('h3', heading), ...content] : []);
const badges = (call) =>
  call.badges.flatMap((word) => [' ', h(`span.badge.${word === 'mocked' ? 'uncovered' : 'onward'}`, word)]);

/** One method of a path, with the line where it leads on to `callee`. */
function stopCard(stop, callee, tone, radius) {
  let body = h('p.faint', { 'aria-busy': true }, '\u2026');
  let isWide = false;
  const fill = async () => {
    const source = await sourceView(stop, calledName(callee), isWide ? 500 : radius);
    body.replaceWith(source);
    body = source;
    source.scrollTop = (source.querySelector('.here')?.offsetTop ?? 0) - source.clientHeight / 2;
    const mark = source.querySelector('mark');
    if (mark) source.scrollLeft = mark.offsetLeft + mark.offsetWidth + 24 - source.clientWidth;
  };
  const widen = ({ target }) => {
    isWide = !isWide;
    target.textContent = isWide ? 'Less' : 'More';
    fill();
  };
  const card = h(`div.card.${tone}`,
    h('div.card-head',
      h('b', { title: stop.method }, wrapping(shortSignature(stop.method))),
      h('span.faint', { title: stop.file.path }, place(baseName(stop.file.path), stop.line)),
      !whyNoSource(stop) && h('button', { click: widen, title: 'How much source to show' }, 'More')),
    body);
  fill();
  return card;
}

const pathView = (call, stops) => h('ol.path', stops.map((stop, at) => {
  const next = stops[at + 1];
  if (!next) return h('li', stopCard(stop, call.target, call.verdict, 5));
  const leads = stop.skipped ? `leads through ${counted(stop.skipped, 'more method')} to` : stop.verb;
  return h('li', stopCard(stop, next.method, 'onward', 2), h('div.leads', leads));
}));

function pathsView(call) {
  const { paths } = call;
  if (!paths.length) {
    return [
      h('h3', 'No public method leads here'),
      h('p.faint', 'The code may be unused, or be called by a framework or a subclass outside the project.'),
      pathView(call, [{ method: call.caller, file: call.file, line: call.line }]),
    ];
  }
  let shown = pathView(call, paths[0]);
  const choose = (chosen) => {
    buttons.forEach((button, at) => button.setAttribute('aria-pressed', at === chosen));
    shown.replaceWith(shown = pathView(call, paths[chosen]));
  };
  const buttons = paths.map(([{ method }], at) =>
    h('button', { 'aria-pressed': at === 0, title: method, click: () => choose(at) }, wrapping(shortSignature(method))));
  const total = `${call.hasMoreEntryPoints ? 'over ' : ''}${counted(call.entryPoints, 'public method')}`;
  return [
    h('h3', `Reached from ${total}`),
    call.entryPoints > paths.length && h('p.faint', `The nearest ${paths.length} are here, and the rest in call_sites.json.`),
    paths.length > 1 && h('div.entries', { role: 'group', 'aria-label': 'Entry points' }, buttons),
    shown,
  ];
}

const TEST_HEADINGS = {
  real: ['reaches the dependency', 'reach the dependency'],
  mocked: ['only reaches a mock', 'only reach a mock'],
  others: ['makes the call, with no proof that the dependency has it', 'make the call, with no proof that the dependency has it'],
};

const testsView = (call) => Object.entries(TEST_HEADINGS).flatMap(([kind, [one, several]]) => {
  const { count, names } = call.tests[kind];
  return section(counted(count, `test ${one}`, `tests ${several}`), names,
    list(names, (name) => h('code', { title: name }, wrapping(shortTestName(name))), 3),
    count > names.length && h('p.faint', `The report names the first ${names.length}.`));
});

const callDetail = (call) => [
  h('div.title',
    h('h2', wrapping(shortSignature(call.target))), h(`span.badge.${call.verdict}`, call.verdict), badges(call)),
  facts([
    ['Target', h('code', wrapping(call.target))],
    ['Dependency', h('code', call.dependency)],
    ...(call.module ? [['Scope', call.scope], ['Module', h('code', call.module)]] : []),
    ['Place', h('code', wrapping(place(call.file.path, call.line)))],
    ['Evidence', [REASONS.get(call.reason) ?? `${VERDICTS[call.verdict].meaning}.`, ' ', h('code.faint', call.reason)]],
    ...(call.test && call.verdict !== 'covered' ? [['Test to extend', h('code', wrapping(call.test))]] : []),
  ]),
  ...testsView(call),
  ...pathsView(call),
];
