// Conventions and splits. The folder narrows their counts. A search only chooses among them, since
// "3 of 3 follow it" among the matches would misstate a convention.

const inScope = (listed) => shown(listed, { terms: [] });

function isSought(sentence, involved) {
  const text = sentence.toLowerCase();
  const isNamed = searchTerms().every((term) => text.includes(term));
  return involved.some((listed) => (isNamed ? inScope(listed) : shown(listed)).length);
}

const shownConventions = (listed = conventions) =>
  listed.filter(({ sentence, followers, exceptions }) => isSought(sentence, [followers, exceptions]));

const shownSplits = () =>
  splits.filter(({ sentence, forms }) => {
    const sides = forms.map((form) => form.classes);
    return sides.every((listed) => inScope(listed).length) && isSought(sentence, sides);
  });

const hasLanguages = new Set(conventions.map((convention) => convention.language)).size > 1;

const tinted = (node, { hue }) => (hue === undefined ? node : styled(node, { hue, chroma: 1 }));
const meter = (share) => styled(element("span.meter"), { share: share || 0 });

function conventionLink(convention) {
  return link(
    "a.sentence",
    { view: "conventions", open: convention.id, search: "" },
    prose(convention.sentence),
  );
}

function agreement(convention) {
  const following = inScope(convention.followers).length;
  const all = following + inScope(convention.exceptions).length;
  const counts = element("span.counts", {}, `${number(following)} of ${number(all)} follow it`);
  const tags = [hasLanguages && convention.language, convention.declared && "in the settings"];
  return element(
    "p.agreement",
    {},
    meter(following / all),
    counts,
    tags.map((tag) => tag && element("small.tag", {}, tag)),
  );
}

/** A few of the classes in a line, and how many more there are. */
function namesLine(selector, title, listed, count) {
  const links = sampleOf(listed, count).map((found) => [" ", classLink(found)]);
  const rest = listed.length > count && element("small", {}, ` and ${number(listed.length - count)} more`);
  return listed.length && element(`p.names${selector}`, {}, element("small", {}, title), links, rest);
}

function conventionCard(convention, { examples = 2, exceptions = 4 } = {}) {
  const card = element(
    "article.card.convention",
    {},
    conventionLink(convention),
    agreement(convention),
    examples && namesLine("", "Such as", sampleOf(inScope(convention.followers), examples), examples),
    exceptions && namesLine(".exceptions", "Except", inScope(convention.exceptions), exceptions),
  );
  return tinted(card, convention);
}

function conventionsView() {
  const listed = shownConventions();
  return [
    heading(
      counted(listed.length, "convention"),
      quiet("What most classes of one base, annotation or folder are called. Name a new class likewise."),
    ),
    element("div.cards", {}, paged("conventions", 60, listed, conventionCard)),
  ];
}

function conventionView(convention) {
  const [exceptions, followers] = [shown(convention.exceptions), shown(convention.followers)];
  return [
    tinted(heading(prose(convention.sentence), agreement(convention)), convention),
    section("Exceptions", exceptions, rows("exceptions", exceptions)),
    section("Followers", followers, rows("followers", followers)),
  ];
}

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
      quiet(prose("Choices that the project has made both ways. `clusterls conventions` shows how to settle one.")),
    ),
    element("div.cards", {}, paged("splits", 60, listed, splitCard)),
  ];
}

function splitView(split) {
  const formSection = ({ form, classes: all }, at) =>
    section(form, shown(all), rows(`form${at}`, shown(all)));
  return [heading(prose(split.sentence)), split.forms.map(formSection)];
}
