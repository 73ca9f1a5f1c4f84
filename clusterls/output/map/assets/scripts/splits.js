// The choices that the project has made both ways.

const ABOUT_SPLITS = "Choices that the project has made both ways. Open one for the setting that settles it.";

const shownSplits = () =>
  splits.filter(({ sentence, forms }) => {
    const sides = forms.map((form) => form.classes);
    return sides.every((listed) => inScope(listed).length) && isSought(sentence, sides);
  });

function splitCard(split) {
  const total = sum(split.forms.map((form) => inScope(form.classes).length));
  const formLine = ({ form, classes: all }) => {
    const using = inScope(all);
    const share = [meter(using.length / total), element("code", {}, form), " ", badge(using.length)];
    return element("div.form", {}, element("p.agreement", {}, share), examplesLine(shortestFirst(using)));
  };
  const title = link("a.sentence", { view: "splits", open: split.id, search: "" }, prose(split.sentence));
  const top = element("p", {}, title, " ", tag(hasLanguages && split.language));
  return element("article.card.split", {}, top, split.forms.map(formLine));
}

const splitCards = (listed) => element("div.cards", {}, paged("splits", 30, listed, splitCard));

function splitsView() {
  const listed = shownSplits();
  return [heading(counted(listed.length, "split"), quiet(ABOUT_SPLITS)), splitCards(listed)];
}

function splitView(split) {
  const formSection = ({ form, setting, classes: all }, at) => {
    const [line, using] = [element("code", {}, setting), shown(all)];
    const settle = element("p.setting", {}, line, copyButton("Copy setting", line));
    return section(form, using, settle, rows(`form${at}`, using));
  };
  const advice =
    "To settle it, put one form's line at the top of `clusterls.toml`, or just below `[tool.clusterls]`. `clusterls check` then reports the other form.";
  return [
    heading(prose(split.sentence), quiet(prose(advice))),
    element("div.forms", {}, split.forms.map(formSection)),
  ];
}
