// Only a page of rows is in the document at a time, so ten thousand sort as fast as ten.
const table = document.querySelector("#grades"), body = table.tBodies[0];
const search = document.querySelector("#search"), more = document.querySelector("#more");
const page = Number(table.dataset.page), collator = new Intl.Collator(undefined, {numeric: true});
const rows = [...body.rows].map(row => {
  const cells = [...row.cells].map(cell => cell.textContent);
  return {row, cells, text: [...cells, row.title].join(" ").toLowerCase()};
});
let limit = page;

function show() {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = rows.filter(({text}) => words.every(word => text.includes(word)));
  const shown = found.slice(0, limit).map(({row}) => row);
  body.replaceChildren(...shown);
  for (const row of shown) row.hidden = false;
  more.hidden = found.length <= limit;
  document.querySelector("#shown").textContent = `${shown.length} of ${found.length} shown`;
}

for (const header of table.tHead.rows[0].cells) {
  header.firstChild.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1, at = header.cellIndex;
    const compare = header.classList.contains("number") ? (a, b) => (a || -1) - (b || -1) : collator.compare;
    for (const other of header.parentNode.cells) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort((a, b) => sign * compare(a.cells[at], b.cells[at]));
    show();
  });
}
search.addEventListener("input", () => { limit = page; show(); });
more.addEventListener("click", () => { limit += 5 * page; show(); });
search.hidden = false;
show();
