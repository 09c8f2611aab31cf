// The list of groups and sites. Only the rows in view exist as elements, so its cost does not grow with the project.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 10;

class Tree {
  constructor(element, describe, onSelect) {
    this.element = element;
    this.describe = describe;
    this.onSelect = onSelect;
    this.root = null;
    this.rows = [];
    this.index = -1;
    this.selected = null;
    element.addEventListener('scroll', () => this.draw());
    element.addEventListener('keydown', (event) => this.onKey(event));
    element.addEventListener('focus', () => {
      if (this.index < 0 && element.matches(':focus-visible')) this.moveTo(0);
    });
    new ResizeObserver(() => this.draw()).observe(element);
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
    this.element.style.setProperty('--height', `${this.rows.length * ROW_HEIGHT}px`);
    this.draw();
  }

  draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS, this.rows.length);
    const indexes = Array.from({ length: end - first }, (_, at) => first + at);
    // A screen reader follows the selected row, so that one stays when it is scrolled away.
    if (this.index >= 0 && !indexes.includes(this.index)) indexes.push(this.index);
    this.element.replaceChildren(...indexes.map((index) => this.drawRow(index)));
    if (this.index < 0) this.element.removeAttribute('aria-activedescendant');
    else this.element.setAttribute('aria-activedescendant', `row-${this.index}`);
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
        if (node instanceof Group) node.open = !node.open;
        this.select(node);
      },
    }, this.describe(node, level));
    row.style.top = `${index * ROW_HEIGHT}px`;
    return row;
  }

  /** Opens the groups around the node, and scrolls to it. Null selects nothing. */
  select(node) {
    this.selected = node;
    for (let group = node?.parent; group; group = group.parent) group.open = true;
    this.refresh();
    if (this.index >= 0) {
      const { scrollTop, clientHeight } = this.element;
      const top = this.index * ROW_HEIGHT;
      const nearest = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
      const isFar = Math.abs(nearest - scrollTop) > 3 * ROW_HEIGHT;
      this.element.scrollTop = isFar ? top - clientHeight / 2 : nearest;
      this.draw();
    }
    this.onSelect(node);
  }

  moveTo(index) {
    if (this.rows.length) this.select(this.rows[Math.min(Math.max(index, 0), this.rows.length - 1)].node);
  }

  setOpen(group, open) {
    group.open = open;
    this.refresh();
  }

  /** To the next or previous untested site that the filter lets by, in closed groups too. */
  jump(step) {
    const flatten = (group) => group.shown.flatMap((node) => (node instanceof Group ? [node, ...flatten(node)] : node));
    const nodes = flatten(this.root);
    for (let at = nodes.indexOf(this.selected) + step; at >= 0 && at < nodes.length; at += step) {
      if (nodes[at] instanceof Site && nodes[at].verdict !== 'covered') return this.select(nodes[at]);
    }
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const node = this.rows[this.index]?.node;
    const isGroup = node instanceof Group;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1;
    switch (event.key) {
      case 'ArrowDown': case 'j': this.moveTo(this.index + 1); break;
      case 'ArrowUp': case 'k': this.moveTo(this.index - 1); break;
      case 'PageDown': this.moveTo(this.index + page); break;
      case 'PageUp': this.moveTo(this.index - page); break;
      case 'Home': this.moveTo(0); break;
      case 'End': this.moveTo(this.rows.length); break;
      case 'n': this.jump(1); break;
      case 'p': this.jump(-1); break;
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
