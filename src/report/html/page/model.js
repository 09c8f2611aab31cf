// The findings that html.cpp wrote, and the ways to group and filter them.

const NOVELTIES = [null, 'possibly new', 'new'];
const VERDICT_RANKS = { uncovered: 0, unknown: 1, covered: 2 };

const data = JSON.parse(byId('data').textContent);
const files = data.files.map(([path, packed]) => ({ path, packed }));

/** For many calls alike: the tests that reached the dependency, a mock or neither. A list may lack some names. */
const testLists = data.tests.map((lists) => {
  const [real, mocked, others] = lists.map(([count, ...names]) => ({ count, names: names.map((name) => data.texts[name]) }));
  return { real, mocked, others };
});

/** Remembers its results, since thousands of calls share each name. */
function remembering(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

/** How the list names each kind of thing: what people know it by, and the rest of its name. */
const LABELS = {
  dependency(name) {
    const [group, artifact, ...version] = name.split(':');
    return version.length ? [artifact, `${version.join(':')} \u00b7 ${group}`] : [name];
  },
  file: (path) => [baseName(path), path.slice(0, -baseName(path).length)],
  module: (name) => [name],
  method: (signature) => [shortSignature(signature)],
};

/** A name as it is, and as the list shows it. */
const SEARCH_TEXTS = Object.fromEntries(Object.entries(LABELS).map(([kind, labelOf]) =>
  [kind, remembering((name) => `${name}\n${visible(labelOf(name).join(' '))}`.toLowerCase())]));
const testSearchText = remembering((tests) => Object.values(tests).flatMap(({ names }) => names).join('\n').toLowerCase());

class Call {
  constructor([idMethod, idOffset, target, dependency, caller, file, line, kind, verdict, reason, test, novelty, route, tests, module, scope]) {
    const { texts } = data;
    this.id = `${texts[idMethod]}@${texts[idOffset]}`;
    this.target = texts[target];
    this.dependency = texts[dependency];
    // Only a build of several modules has these two.
    this.module = texts[module];
    this.scope = texts[scope];
    this.caller = texts[caller];
    this.file = files[file];
    this.line = line;
    this.kind = texts[kind];
    this.verdict = texts[verdict];
    this.reason = texts[reason];
    this.test = texts[test];
    this.tests = testLists[tests];
    this.novelty = NOVELTIES[novelty];
    [this.entryPoints, this.hasMoreEntryPoints, this.trails] = data.routes[route];
    this.parent = null;
    this.searchTexts = null;
  }

  get isMocked() {
    return this.reason === 'mocked';
  }

  /** What the list shows after its name. */
  get badges() {
    return [this.isMocked && 'mocked', this.novelty].filter(Boolean);
  }

  /** Each is a list of stops, from an entry point to this call. */
  get paths() {
    return this.trails.map((trail) =>
      trail.map(([method, file, line, verb, skipped], at) => ({
        method: data.texts[method],
        file: files[file],
        line: at === trail.length - 1 && !line ? this.line : line,
        verb: data.texts[verb],
        skipped,
      })));
  }

  holds(word) {
    this.searchTexts ??= [
      SEARCH_TEXTS.method(this.target), SEARCH_TEXTS.method(this.caller), SEARCH_TEXTS.file(this.file.path),
      SEARCH_TEXTS.dependency(this.dependency), SEARCH_TEXTS.module(this.module ?? ''), testSearchText(this.tests),
      visible([place(this.file.path, this.line), this.reason, this.test, this.novelty].join(' ')).toLowerCase(),
    ];
    return this.searchTexts.some((text) => text.includes(word));
  }
}

/** A dependency, file, module or method. `shown` and `tally` are of what the filter lets by, and `whole` is of all its calls. */
class Group {
  constructor(kind, name, parent) {
    this.kind = kind;
    this.name = name;
    this.parent = parent;
    this.children = [];
    this.shown = [];
    this.tally = emptyTally();
    this.whole = emptyTally();
    this.open = false;
    this.isOpenForSearch = false;
  }

  /** The names of the groups from the top down to this one. */
  get names() {
    return this.parent ? [...this.parent.names, this.name] : [];
  }

  /** All groups and calls in it that the filter lets by, in the order of the list. */
  descendants(found = []) {
    for (const child of this.shown) {
      found.push(child);
      child.descendants?.(found);
    }
    return found;
  }

  get calls() {
    return this.descendants().filter((node) => node instanceof Call);
  }

  /** Also sorts the groups that are left, by the counts that their rows show. */
  filter(accepts) {
    const tally = emptyTally();
    this.shown = this.children.filter((child) => {
      if (child instanceof Group) {
        child.filter(accepts);
        for (const key in tally) tally[key] += child.tally[key];
        return child.tally.total > 0;
      }
      // A call is in a group of each grouping, and the one that was filtered last is on show.
      child.parent = this;
      if (!accepts(child)) return false;
      tally[child.verdict]++;
      return ++tally.total;
    });
    this.tally = tally;
    if (this.shown[0] instanceof Group) this.shown.sort(byCounts);
  }
}

const byCounts = ({ tally: a, name }, { tally: b, name: other }) =>
  b.uncovered - a.uncovered || b.unknown - a.unknown || b.covered - a.covered || (name < other ? -1 : 1);

const calls = data.sites.map((row) => new Call(row));

/** For each of the two levels, its kind of group and the name of a call's. */
const GROUPINGS = {
  dependency: [['dependency', (call) => call.dependency], ['method', (call) => call.target]],
  file: [['file', (call) => call.file.path], ['method', (call) => call.caller]],
  ...(calls[0]?.module && { module: [['module', (call) => call.module], ['method', (call) => call.target]] }),
};

/** Each grouping is made once, so it keeps which of its groups are open. */
const rootOf = remembering((grouping) => {
  const root = new Group(null, '', null);
  const indexes = new Map([[root, new Map()]]);
  for (const call of calls.slice().sort((a, b) => VERDICT_RANKS[a.verdict] - VERDICT_RANKS[b.verdict])) {
    let group = root;
    for (const [kind, nameOf] of GROUPINGS[grouping]) {
      const index = indexes.get(group);
      const name = nameOf(call);
      if (!index.has(name)) {
        index.set(name, new Group(kind, name, group));
        indexes.set(index.get(name), new Map());
        group.children.push(index.get(name));
      }
      group = index.get(name);
    }
    group.children.push(call);
    for (; group; group = group.parent) {
      group.whole[call.verdict]++;
      group.whole.total++;
    }
  }
  if (root.children.length === 1) root.children[0].open = true;
  return root;
});

/** The choices of the second filter: a label and a test. */
const SUBSETS = new Map([
  ['all', ['All calls', () => true]],
  ['new', ['New calls', (call) => call.novelty !== null]],
  ['mocked', ['Mocked calls', (call) => call.isMocked]],
  ['path', ['With a path', (call) => call.entryPoints > 0]],
  ['no-path', ['Without a path', (call) => call.entryPoints === 0]],
  ...Object.entries({
    call: 'Method calls', constructor: 'Constructors', reference: 'References',
    'static-field': 'Static fields', reflective: 'Reflection',
  }).map(([kind, label]) => [kind, [label, (call) => call.kind === kind]]),
]);

/** A call must hold every word of the query, and none of those that begin with a minus. */
function callFilter({ query, hidden, only }) {
  const words = query.toLowerCase().split(/\s+/).filter((word) => word && word !== '-');
  const [, inSubset] = SUBSETS.get(only);
  return (call) =>
    !hidden.includes(call.verdict) && inSubset(call) &&
    words.every((word) => (word.startsWith('-') ? !call.holds(word.slice(1)) : call.holds(word)));
}
