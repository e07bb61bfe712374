// The view is a function of the address's fragment, so that any view can be linked.

const REPLY_KEYS = ["replies", "instrument", "language", "condition", "experiment", "category", "item", "status"];
const dialog = byId("replies");
const slots = [...document.querySelectorAll("[data-slot]")];
const resting = new Map([[data.analyses[0].id, slots.map(() => new DocumentFragment())]]);
let shown = { analysis: data.analyses[0] };

function stateOf(fragment) {
  const text = fragment.slice(1);
  if (text && !text.includes("=")) return { section: text };
  return Object.fromEntries(new URLSearchParams(text));
}

function go(state, { replace = false, move = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(state));
  show(move);
}

function switchTo(analysis) {
  const templates = [...document.querySelectorAll("template")].filter(
    (template) => template.dataset.analysis === analysis.id,
  );
  if (!resting.has(analysis.id)) resting.set(analysis.id, templates.map((each) => each.content));
  slots.forEach((slot, index) => {
    resting.get(shown.analysis.id)[index].append(...slot.childNodes);
    slot.append(resting.get(analysis.id)[index]);
  });
  byId("analysis").value = analysis.id;
  byId("announcement").textContent = `Showing the analysis ${analysis.id}.`;
}

function showProfile(analysis, id) {
  const options = analysis.models.map((model) => element("option", { value: model.id }, model.name));
  if (analysis !== shown.analysis || !shown.once) {
    byId("model").replaceChildren(element("option", { value: "" }, "Choose a model"), ...options);
  }
  byId("model").value = analysis.models.some((model) => model.id === id) ? id : "";
  byId("profile-body").replaceChildren(...(id ? profile(analysis, id) : []));
}

function showReplies(analysis, state) {
  if (!state.replies) return dialog.close();
  const focused = document.activeElement.id;
  const { title, body } = repliesView(analysis, state);
  byId("replies-title").textContent = title;
  byId("replies-body").replaceChildren(...body);
  if (dialog.open) return (byId(focused) ?? byId("replies-close")).focus();
  dialog.showModal();
  dialog.scrollTop = 0;
}

function show(move) {
  const state = stateOf(location.hash);
  const analysis = data.analyses.find((each) => each.id === state.analysis) ?? data.analyses[0];
  if (analysis !== shown.analysis) switchTo(analysis);
  if (analysis !== shown.analysis || state.model !== shown.model || !shown.once) {
    showProfile(analysis, state.model);
  }
  // Going back from the replies leaves the reader where they were.
  const target = move && !dialog.open && byId(state.section ?? (state.model ? "profile" : ""));
  shown = { analysis, model: state.model, once: true };
  if (target) {
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  }
  showReplies(analysis, state);
}

function withoutReplies() {
  const state = stateOf(location.hash);
  for (const key of REPLY_KEYS) delete state[key];
  return state;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { section, ...kept } = withoutReplies();
  const asked = stateOf(link.getAttribute("href"));
  go({ ...kept, ...(asked.replies && { section }), ...asked }, { move: !asked.replies });
});
byId("analysis")?.addEventListener("change", (event) => {
  go({ ...withoutReplies(), analysis: event.target.value });
});
byId("model").addEventListener("change", (event) => {
  go({ ...withoutReplies(), section: null, model: event.target.value });
});
byId("replies-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  if (!dialog.open && stateOf(location.hash).replies) go(withoutReplies());
});
addEventListener("hashchange", () => show(true));

document.documentElement.classList.add("with-scripts");
show(true);
