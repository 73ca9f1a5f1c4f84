// The choices that the project has made both ways.

const shownSplits = () =>
  splits.filter(({ sentence, forms }) => {
    const sides = forms.map((form) => form.classes);
    return sides.every((listed) => inScope(listed).length) && isSought(sentence, sides);
  });

function splitCard(split) {
  const total = sum(split.forms.map((form) => inScope(form.classes).length));
  const formLine = ({ form, classes: all }) => {
    const using = inScope(all);
    return element(
      "div.form",
      {},
      element(
        "p.agreement",
        {},
        meter(using.length / total),
        element("code", {}, form),
        " ",
        badge(using.length),
      ),
      namesLine("", "Such as", sampleOf(using, 2), 2),
    );
  };
  const title = link("a.sentence", { open: split.id, search: "" }, prose(split.sentence));
  return element("article.card.split", {}, title, split.forms.map(formLine));
}

function splitsView() {
  const listed = shownSplits();
  return [
    heading(
      counted(listed.length, "split"),
      quiet(
        prose(
          "Choices that the project has made both ways. `clusterls conventions` shows how to settle one.",
        ),
      ),
    ),
    element("div.cards", {}, paged("splits", 60, listed, splitCard)),
  ];
}

function splitView(split) {
  const formSection = ({ form, classes: all }, at) =>
    section(form, shown(all), rows(`form${at}`, shown(all)));
  return [heading(prose(split.sentence)), split.forms.map(formSection)];
}
