// The data, and the pieces from which views are built. Text only ever enters as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const languageNames = new Map(data.languages);
const statusNames = new Map(data.statuses);

const byId = (id) => document.getElementById(id);
const languageName = (code) => languageNames.get(code) ?? code;
const count = (number) => number.toLocaleString("en");
const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat(2).filter(Boolean));
  return made;
}

// Rounds as the tables do: a half goes to the even side, and only none and all show as 0 and 100.
function percent(part, whole) {
  if (!whole) return "–";
  const value = (100 * part) / whole;
  if ((value > 0 && value <= 0.5) || (value >= 99.5 && value < 100)) {
    return `${Math.min(Math.max(value, 0.1), 99.9).toFixed(1)}%`;
  }
  return `${value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)}%`;
}

function answerName(value) {
  if (value === null) return "no answer";
  if (value === 100) return "yes";
  if (value === 0) return "no";
  const side = value === 50 ? "halfway" : value > 50 ? "leaning yes" : "leaning no";
  return `${side} (${Math.round(value)} of 100)`;
}

function address(state) {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

function about(instrument) {
  const mark = element("strong", { class: "simulated" }, "Simulated data");
  return element("p", { class: "about" }, instrument.simulated && [mark, " "], instrument.title);
}

function sqlOf(queries) {
  return element(
    "details",
    { class: "sql" },
    element("summary", {}, "SQL"),
    queries.map((query) => element("pre", {}, element("code", {}, query))),
  );
}

function table(label, headings, rows) {
  const header = headings.map((heading) => element("th", { scope: "col" }, heading));
  const lines = rows.map(([first, ...rest]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, first),
      rest.map((content) => element("td", {}, content)),
    ),
  );
  return element(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": label },
    element(
      "table",
      { class: "numbers", "aria-label": label },
      element("thead", {}, element("tr", {}, header)),
      element("tbody", {}, lines),
    ),
  );
}
