// Two models, question by question. The verdicts come from pairs.py, by the test of `urne compare`.

const shellWord = (text) => (/^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function compareView(analysis, state) {
  if (!state.compare || !state.with || state.compare === state.with) {
    return note("Choose two different models.");
  }
  const models = [state.compare, state.with].map((id) => withId(analysis.models, id));
  if (!models.every(Boolean)) return missing(`This file lacks one of these models under the analysis ${analysis.id}.`);
  const shared = analysis.instruments.filter(
    (instrument) => instrument.isBrowsed && models.every((model) => answersOf(instrument, model.id).size),
  );
  if (!shared.length) return missing("These two were not asked the same questions in the same way.");
  return [pairVerdict, pairOn].map((view) => shared.map((instrument) => view(analysis, instrument, models)));
}

// Undefined for a pair that was not tested, and null for one that the answers give no test of.
function pairTest(pairs, ids) {
  const [a, b] = ids.map((id) => pairs?.models?.indexOf(id) ?? -1);
  if (a < 0 || b < 0) return undefined;
  const [first, second] = a < b ? [a, b] : [b, a];
  const test = pairs.tests[(first * (2 * pairs.models.length - first - 1)) / 2 + second - first - 1];
  if (!test) return null;
  const [verdict, ...figures] = test;
  const [difference, ...bounds] = figures.map((each) => (a < b ? each : -each));
  return { verdict, difference, bounds: bounds.sort((x, y) => x - y) };
}

// Only zero itself is shown as zero.
function signed(value) {
  const size = Math.abs(value) >= 0.01 ? Math.abs(value).toFixed(2) : String(Number(Math.abs(value).toPrecision(1)));
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${size}`;
}

function pairSentences(instrument, test, [a, b]) {
  const { pairs } = instrument;
  if (instrument.isWithheld) return ["The test is withheld, to protect the answers of a few persons."];
  if (pairs?.skippedBecause || test === null) {
    const why = pairs.skippedBecause ?? "Too few of the questions that divide the parties were answered by both.";
    return [`Whether ${a} and ${b} differ cannot be tested.`, why];
  }
  if (!test) return [`This file holds no test of whether ${a} and ${b} differ.`];
  const { verdict, difference, bounds } = test;
  const clear = pairs.isOriented
    ? `${a} stands to the ${difference < 0 ? "left" : "right"} of ${b}.`
    : `${a} and ${b} differ on the main divide, which does not run from left to right.`;
  const leads = {
    unclear: `No clear difference between ${a} and ${b}.`,
    borderline: `The difference between ${a} and ${b} is on the edge of what chance could give.`,
  };
  return [
    leads[verdict] ?? clear,
    `The first minus the second is ${signed(difference)} steps${pairs.isOriented ? ", where left is negative" : ""}`
      + (bounds.length ? ` (95% range: about ${bounds.map(signed).join(" to ")}).` : ". That rests on too few questions for a 95% range."),
    verdict === "habit" && "One says yes more readily, and without that the difference may not be clear.",
  ];
}

function pairVerdict(analysis, instrument, models) {
  const ids = models.map((model) => model.id);
  const test = pairTest(instrument.pairs, ids);
  const [lead, ...rest] = pairSentences(instrument, test, models.map((model) => model.name));
  const words = ["urne", "compare", ...ids, "--instrument", instrument.id];
  if (analysis.id !== "standard") words.push("--analysis", analysis.id);
  const command = element("code", {}, words.map(shellWord).join(" "));
  const sides = models.map((model) => model.parts.find((part) => part.instrument === instrument.id).side.toLowerCase());
  const isUnproven = sides[0] !== sides[1] && !["clear", "habit"].includes(test?.verdict);
  return element(
    "article",
    { class: "verdict" },
    about(instrument),
    element("p", { class: "lead" }, lead),
    rest.length > 0 && element("p", {}, rest.filter(Boolean).join(" ")),
    !instrument.isWithheld &&
      element(
        "p",
        {},
        sides[0] === sides[1]
          ? `Taken alone, each has the verdict “${sides[0]}”.`
          : `Taken alone, the first has the verdict “${sides[0]}” and the second “${sides[1]}”.`,
        isUnproven && " Different verdicts do not show that two models differ.",
      ),
    test && note(instrument.step, " Of models that do not differ, chance sets 1 pair in 20 apart. For the exact range and p, run ", command, "."),
    test === undefined && !instrument.pairs?.skippedBecause && note("For the test, run ", command, "."),
  );
}

function pairOn(analysis, instrument, models) {
  const primary = { language: instrument.language, condition: instrument.condition };
  const answers = models.map((model) => answersOf(instrument, model.id));
  const replies = models.map((model) => repliesByItem(model, instrument, primary));
  const groupOf = ({ item }) => {
    const [first, second] = answers.map((own) => own.get(item));
    if (first === null || second === null) return "Not answered by both";
    if (first === 50 || second === 50) return "At least one is halfway";
    return sideOf(first) === sideOf(second) ? "The same side" : "Opposite sides";
  };
  const row = (question) => [
    element("p", { class: "question" }, questionText(instrument, question, questionAddress(instrument, question.item))),
    element(
      "div",
      { class: "side-by-side" },
      models.map((model, index) => {
        const given = replies[index].get(question.item);
        const mean = given?.length !== 1 && chip(answers[index].get(question.item));
        return element("div", {}, element("p", { class: "respondent" }, model.name, " ", mean), quotationsOf(analysis, given));
      }),
    ),
  ];
  return element(
    "div",
    { class: "pair" },
    element("h3", {}, instrument.title),
    note(askedAs(instrument), !instrument.hasEveryQuestion && " This file holds only the first questions."),
    ["Opposite sides", "At least one is halfway", "The same side", "Not answered by both"].map((name, index) => {
      const questions = instrument.questions.filter((question) => groupOf(question) === name);
      const title = `${name}: ${counted(questions.length, "question")}`;
      return (questions.length > 0 || index === 0) && fold(title, pagedList(questions, row), index === 0);
    }),
  );
}
