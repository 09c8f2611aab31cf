// What the reader has chosen, and the address that holds all of it, so that any view is a link.

const view = { query: '', hidden: [], only: 'all', by: 'dependency' };

const isFiltered = () => view.query.trim() !== '' || view.hidden.length > 0 || view.only !== 'all';

/** The address of the present view, with this call or group selected and these changes. */
function linkTo(node, changes = {}) {
  const { query, hidden, only, by } = { ...view, ...changes };
  const entries = [
    ['site', node?.id],
    ...(node?.names ?? []).map((name) => ['group', name]),
    ['q', query],
    ['hide', hidden.join()],
    ['only', only !== 'all' && only],
    ['by', by !== 'dependency' && by],
  ];
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

function writeAddress(node) {
  try {
    history.replaceState(null, '', linkTo(node));
  } catch {
    // Browsers refuse this in a sandboxed frame, and when it comes too often. The view works without it.
  }
}

/** `lost` names what the address selects and this report lacks. */
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const choices = {
    query: address.get('q') ?? '',
    hidden: (address.get('hide') ?? '').split(',').filter((word) => Object.hasOwn(VERDICTS, word)),
    only: SUBSETS.has(address.get('only')) ? address.get('only') : 'all',
    by: Object.hasOwn(GROUPINGS, address.get('by')) ? address.get('by') : 'dependency',
  };
  const id = address.get('site');
  if (id) {
    const node = calls.find((call) => call.id === id);
    return { choices, node, lost: !node && ['call', id] };
  }
  const names = address.getAll('group');
  if (!names.length) return { choices };
  const node = names.reduce((group, name) => group?.children.find((child) => child.name === name), rootOf(choices.by));
  return { choices, node, lost: !node && ['group', names.at(-1)] };
}
