// The details of the whole project and of a group. Both follow the search and the filters, as the list does.

const KEYS = [
  [['/'], 'Search. Every word must match, and -word must not'],
  [['\u2191', '\u2193', '\u2190', '\u2192'], 'Move in the list, and close or open a group'],
  [['n', 'p'], 'Go to the next or previous call, passing over covered ones'],
  [['Enter', 'Esc'], 'Go to the details, and back to the list'],
  [['Shift'], 'With a click on a verdict, show it beside the others'],
];

const GAINS = {
  'untested-library': (call) => `no call into ${LABELS.dependency(call.dependency)[0]} is covered`,
  'mocked-effect': () => 'only reached a mock',
  mocked: () => 'only reached a mock',
};

const callLink = (call) => [
  verdictMark(call.verdict), ' ', h('a', { href: linkTo(call) }, place(baseName(call.file.path), call.line)), ' ',
];

const callList = (listed) => list(listed, (call) =>
  [...callLink(call), h('code', wrapping(shortSignature(call.target))), ...badges(call)], 20);

const tiles = (tally) => h('div.tiles', Object.entries(VERDICTS).map(([verdict, { meaning }]) =>
  h(`div.tile.${verdict}`, h('b', number(tally[verdict])), verdict, h('span.faint', meaning))));

const filterNote = ({ tally, whole }) =>
  isFiltered() && h('p.faint', `The search and filters leave ${number(tally.total)} of ${counted(whole.total, 'call')}.`);

/** The methods that the summary names, in its order. */
function nextToTest(accepts) {
  const methods = data.next
    .map(([gain, indexes]) => ({ gain, best: calls[indexes[0]], own: indexes.map((at) => calls[at]).filter(accepts) }))
    .filter(({ own }) => own.length);
  return section('What to test next', methods, list(methods, ({ gain, best, own }) => [
    ...callLink(own[0]), h('code', wrapping(shortSignature(own[0].caller).replace(/\(.*/, '()'))), ' ',
    h('span.faint', [counted(own.length, 'call'), own[0] === best && GAINS[gain]?.(best)].filter(Boolean).join(', ')),
  ]));
}

function headline({ covered, total }) {
  if (!total) return data.hasExcluded ? 'All calls into dependencies are excluded' : 'No calls into dependencies';
  const all = `${counted(total, 'call')} into dependencies`;
  return data.recordCommand ? `${all}, and no coverage data` : `${number(covered)} of ${all} ${covered === 1 ? 'is' : 'are'} covered`;
}

function overview(root) {
  const fresh = root.calls.filter((call) => call.novelty);
  const mocked = root.calls.filter((call) => call.isMocked);
  return [
    h('h2', headline(root.whole)),
    filterNote(root),
    data.recordCommand
      ? h('p.notice.unknown', 'To make the data, run the tests with ', h('code', data.recordCommand))
      : tiles(root.tally),
    mocked.length > 0 && h('p', h('a', { href: linkTo(null, { only: 'mocked' }) }, counted(mocked.length, 'uncovered call')),
      ' only reached a mock.'),
    ...data.gates.map(({ passed, text }) =>
      h(`p.notice.${passed ? 'covered' : 'uncovered'}`, h('b', passed ? 'Gate passed: ' : 'Gate failed: '), `${text}.`)),
    ...section('New calls, which the baseline does not accept', fresh, callList(fresh)),
    ...nextToTest(callFilter(view)),
    h('h3', 'Inputs'),
    facts(data.inputs),
    data.blindSpots > 0 && h('p.faint',
      `${counted(data.blindSpots, 'reflective call')} could not be followed, and may hide more. See call_sites.json.`),
    ...section(counted(data.diagnostics.length, 'warning'), data.diagnostics,
      list(data.diagnostics, ({ location, message }) => [h('code', location), `: ${message}`], 5)),
    ...section(`${counted(data.unused.length, 'dependency', 'dependencies')} that no call uses`, data.unused,
      h('p.faint', 'They may still be needed: by other dependencies, or for annotations, constants and services.'),
      list(data.unused, (name) => h('code', name), 12)),
    h('h3', 'Keys'),
    facts(KEYS.map(([keys, effect]) => [keys.flatMap((key) => [h('kbd', key), ' ']), effect])),
  ];
}

function groupDetail(group) {
  const shown = group.calls;
  const callsOf = (verdict) => {
    const listed = shown.filter((call) => call.verdict === verdict);
    return section(`${capitalised(verdict)} calls`, listed, callList(listed));
  };
  return [h('h2', wrapping(group.name)), filterNote(group), tiles(group.tally), ...Object.keys(VERDICTS).flatMap(callsOf)];
}
