// The list of groups and calls. Only the rows in view exist as elements, so its cost does not grow with the project.
// A long name wraps, so a row counts as one line high until it has been drawn and measured.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 10;

class Tree {
  constructor(element, describe, onSelect) {
    this.element = element;
    this.describe = describe;
    this.onSelect = onSelect;
    this.root = null;
    this.rows = [];
    this.tops = [0];
    this.heights = new Map();
    this.index = -1;
    this.selected = null;
    // A click is lost if its row is replaced between the press and the release, as a late scroll event would do.
    this.isPressed = false;
    this.isOutdated = false;
    element.addEventListener('pointerdown', (event) => { this.isPressed = event.button === 0 && event.target !== element; });
    for (const release of ['pointerup', 'pointercancel']) {
      addEventListener(release, () => {
        this.isPressed = false;
        setTimeout(() => { if (this.isOutdated) this.draw(); });
      });
    }
    element.addEventListener('scroll', () => this.draw());
    element.addEventListener('keydown', (event) => this.onKey(event));
    element.addEventListener('focus', () => {
      if (!this.selected && element.matches(':focus-visible')) this.moveTo(0);
    });
    new ResizeObserver(() => this.reveal()).observe(element);
  }

  /** Call this when groups have been opened, closed or filtered. */
  refresh() {
    this.rows = [];
    const add = (group, level) => group.shown.forEach((node, at) => {
      this.rows.push({ node, level, position: at + 1 });
      if (node.open) add(node, level + 1);
    });
    add(this.root, 1);
    this.index = this.rows.findIndex((row) => row.node === this.selected);
    this.layOut();
    this.draw();
  }

  layOut() {
    this.tops = [0];
    this.rows.forEach(({ node }, at) => this.tops.push(this.tops[at] + (this.heights.get(node) ?? ROW_HEIGHT)));
    this.element.style.setProperty('--height', `${this.tops.at(-1)}px`);
  }

  /** The row at this distance from the top, or the last. */
  indexAt(distance) {
    let [low, high] = [0, this.rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.tops[middle] <= distance) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  draw() {
    this.isOutdated = this.isPressed;
    if (this.isPressed) return;
    const { scrollTop, clientHeight } = this.element;
    const topmost = this.indexAt(scrollTop);
    const first = Math.max(topmost - SPARE_ROWS, 0);
    const end = Math.min(topmost + Math.ceil(clientHeight / ROW_HEIGHT) + SPARE_ROWS, this.rows.length);
    const indexes = Array.from({ length: end - first }, (_, at) => first + at);
    // A screen reader follows the selected row, so that one stays when it is scrolled away.
    if (this.index >= 0 && !indexes.includes(this.index)) indexes.push(this.index);
    const elements = indexes.map((index) => this.drawRow(index));
    this.element.replaceChildren(...elements);
    const topBefore = this.tops[topmost];
    if (this.measure(indexes, elements)) this.layOut();
    elements.forEach((row, at) => { row.style.top = `${this.tops[indexes[at]]}px`; });
    // Rows above have grown, which must not move those that are being read.
    if (this.tops[topmost] !== topBefore) this.element.scrollTop = scrollTop + this.tops[topmost] - topBefore;
    if (this.index < 0) this.element.removeAttribute('aria-activedescendant');
    else this.element.setAttribute('aria-activedescendant', `row-${this.index}`);
  }

  /** Returns whether any row has another height than was thought. */
  measure(indexes, elements) {
    const changed = indexes.filter((index, at) => {
      const height = elements[at].offsetHeight;
      this.heights.set(this.rows[index].node, height);
      return height !== this.tops[index + 1] - this.tops[index];
    });
    return changed.length > 0;
  }

  drawRow(index) {
    const { node, level, position } = this.rows[index];
    const row = h('div.row', {
      id: `row-${index}`,
      role: 'treeitem',
      'aria-level': level,
      'aria-posinset': position,
      'aria-setsize': node.parent.shown.length,
      'aria-selected': index === this.index,
      'aria-expanded': node.open ?? null,
      click: () => {
        if (node instanceof Group) Object.assign(node, { open: !node.open, isOpenForSearch: false });
        this.select(node);
      },
    }, this.describe(node));
    row.style.top = `${this.tops[index]}px`;
    return row;
  }

  /** As the reader's own choice. Null selects nothing. */
  select(node) {
    this.selected = node;
    this.onSelect(node);
    this.mark(node);
  }

  /** Opens the groups around the node, and scrolls to it. */
  mark(node) {
    this.selected = node;
    for (let group = node?.parent; group; group = group.parent) Object.assign(group, { open: true, isOpenForSearch: false });
    this.refresh();
    this.reveal();
  }

  /** Twice, since only drawing tells how high the rows around the selected one are. */
  reveal() {
    this.draw();
    for (let pass = 0; pass < 2 && this.index >= 0; pass++) {
      const { scrollTop, clientHeight } = this.element;
      const [top, bottom] = [this.tops[this.index], this.tops[this.index + 1]];
      const nearest = Math.min(Math.max(scrollTop, bottom - clientHeight), top);
      if (nearest === scrollTop) return;
      const isFar = pass === 0 && Math.abs(nearest - scrollTop) > 3 * ROW_HEIGHT;
      this.element.scrollTop = isFar ? (top + bottom - clientHeight) / 2 : nearest;
      this.draw();
    }
  }

  moveTo(index) {
    if (this.rows.length) this.select(this.rows[Math.min(Math.max(index, 0), this.rows.length - 1)].node);
  }

  setOpen(group, open) {
    Object.assign(group, { open, isOpenForSearch: false });
    this.refresh();
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const node = this.rows[this.index]?.node;
    const isGroup = node instanceof Group;
    const page = this.element.clientHeight - ROW_HEIGHT;
    const top = this.tops[Math.max(this.index, 0)];
    switch (event.key) {
      case 'ArrowDown': case 'j': this.moveTo(this.index + 1); break;
      case 'ArrowUp': case 'k': this.moveTo(this.index - 1); break;
      case 'PageDown': this.moveTo(this.indexAt(top + page)); break;
      case 'PageUp': this.moveTo(this.indexAt(top - page)); break;
      case 'Home': this.moveTo(0); break;
      case 'End': this.moveTo(this.rows.length); break;
      case 'ArrowRight':
        if (isGroup && node.open) this.moveTo(this.index + 1);
        else if (isGroup) this.setOpen(node, true);
        break;
      case 'ArrowLeft':
        if (node?.open) this.setOpen(node, false);
        else if (node && node.parent !== this.root) this.select(node.parent);
        break;
      case 'Enter': case ' ':
        if (isGroup) this.setOpen(node, !node.open);
        else byId('detail').focus();
        break;
      default: return;
    }
    event.preventDefault();
  }
}
