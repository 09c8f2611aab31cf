// Making elements and wording. The user's text only ever becomes text nodes and attribute values.

const CONTROLS = /[\0-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that would be invisible, or would reorder the text around them. */
const visible = (text) => text.replace(CONTROLS, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** `h('p.faint', {title}, 'text', child)`. Attributes and children that are null or false are left out. */
function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const item of content.flat()) {
    if (item instanceof Node) element.append(item);
    else if (typeof item === 'string') element.append(visible(item));
    else for (const [name, value] of Object.entries(item || {})) setProperty(element, name, value);
  }
  return element;
}

function setProperty(element, name, value) {
  if (typeof value === 'function') element.addEventListener(name, value);
  else if (value !== null) element.setAttribute(name, visible(String(value)));
}

const byId = (id) => document.getElementById(id);
const number = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const emptyTally = () => ({ covered: 0, uncovered: 0, unknown: 0, total: 0 });
const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);
const place = (path, line) => (line ? `${path}:${line}` : path);

/** Rounded down, so that only all is 100%. */
const percentage = (part, whole) => `${(Math.floor((part * 1000) / whole) / 10).toFixed(1)}%`;

/** `Outer.Inner.method(int, String[])`. A class whose name is in lower case is kept. */
const shortSignature = (signature) =>
  signature
    .replace(/^(?:[a-z_][^.(]*\.)+(?=[^.(]+\.[^(]*\()/, '')
    .replace(/([( ])(?:[a-z_][^.,]*\.)+/g, '$1');

/** The text with a chance to wrap after each part of a name. */
const wrapping = (text) => text.split(/(?<=[.(/#])(?=[A-Za-z<])/).flatMap((part, at) => (at ? [h('wbr'), part] : part));

/** `FooTest#adds`. */
const shortTestName = (test) => test.slice(test.split('#')[0].lastIndexOf('.') + 1);

/** The word that the source has where it calls the method. */
function calledName(signature) {
  const parts = signature.slice(0, signature.indexOf('(')).split('.');
  return parts.at(parts.at(-1).startsWith('<') ? -2 : -1);
}

const VERDICTS = {
  uncovered: { mark: '\u00d7', meaning: 'The data records no run of the dependency' },
  unknown: { mark: '?', meaning: 'The data cannot tell' },
  covered: { mark: '\u2713', meaning: 'The data proves that it ran' },
};

const verdictMark = (verdict) => h(`span.mark.${verdict}`, { 'aria-hidden': true }, VERDICTS[verdict].mark);
const tallyText = (tally) => Object.keys(VERDICTS).map((verdict) => `${number(tally[verdict])} ${verdict}`).join(', ');

function bar(tally) {
  const parts = ['covered', 'unknown', 'uncovered'].filter((verdict) => tally[verdict]).map((verdict) => {
    const part = h(`span.${verdict}`);
    part.style.flexGrow = tally[verdict];
    return part;
  });
  return h('span.bar', { role: 'img', 'aria-label': tallyText(tally), title: tallyText(tally) }, parts);
}
