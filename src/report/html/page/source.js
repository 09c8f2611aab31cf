// Unpacks and highlights a source file when a path first shows it.

const KEYWORDS = new Set(`abstract assert boolean break byte case catch char class continue default do double else enum
  extends final finally float for if implements import instanceof int interface long native new package permits private
  protected public record return sealed short static strictfp super switch synchronized this throw throws transient try
  var void volatile while yield true false null fun val when def`.split(/\s+/));

const TOKEN = new RegExp([
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))/,
  /("""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,6}'|\d[\w.]*)/,
  /(@?[\p{L}_$][\p{L}\p{N}_$]*)/u,
  /\s+|[^]/,
].map((part) => part.source).join('|'), 'gu');

function styleOf([text, comment, literal, word]) {
  if (comment) return 'comment';
  if (literal) return 'literal';
  if (KEYWORDS.has(text)) return 'keyword';
  return word && /^(@|\p{Lu}.*\p{Ll})/u.test(word) ? 'type' : null;
}

/** For each line, its tokens as [text, style]. */
function tokenLines(text) {
  const lines = [[]];
  for (const match of text.replace(/\n$/, '').matchAll(TOKEN)) {
    const style = styleOf(match);
    match[0].split('\n').forEach((piece, at) => {
      if (at > 0) lines.push([]);
      if (piece) lines.at(-1).push([piece, style]);
    });
  }
  return lines;
}

function linesOf(file) {
  file.lines ??= (async () => {
    const bytes = Uint8Array.from(atob(file.packed), (c) => c.charCodeAt(0));
    return tokenLines(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text());
  })();
  return file.lines;
}

function whyNoSource({ file, line }) {
  if (file.packed === null) return 'The source was not found. Name its folder or jar with --sources.';
  if (file.packed === false) return 'The source is left out to keep this report small. Raise --limit report-source.';
  return line ? null : 'The class has no line numbers. Compile it with -g.';
}

/** The lines within `radius` of a stop's, with the word `callee` marked on that one. */
async function sourceView(stop, callee, radius) {
  const lacking = whyNoSource(stop);
  if (lacking) return h('p.faint', lacking);
  if (!window.DecompressionStream) return h('p.faint', 'This browser is too old to unpack the source.');
  const lines = await linesOf(stop.file);
  if (stop.line > lines.length) {
    return h('p.faint', `The file has no line ${stop.line}: it differs from what was compiled, or the code was inlined.`);
  }
  const first = Math.max(stop.line - radius, 1);
  const rows = lines.slice(first - 1, stop.line + radius).map((tokens, at) => {
    const isHere = first + at === stop.line;
    return h(isHere ? 'div.here' : 'div', { 'data-line': first + at }, tokens.map(([text, style]) => {
      if (isHere && text === callee) return h('mark', text);
      return style ? h(`span.${style}`, text) : text;
    }));
  });
  return h('div.source', { tabindex: 0, role: 'group', 'aria-label': place(stop.file.path, stop.line) }, rows);
}
