// The conventions: all of them as cards, and one with its classes.

const NAMED_EXCEPTIONS = 4;

function shownConventions() {
  const listed = conventions.filter((each) => isSought(each.sentence, [each.followers, each.exceptions]));
  const sizes = new Map(listed.map((each) => [each, inScope(each.followers).length]));
  return listed.sort((a, b) => sizes.get(b) - sizes.get(a));
}

function conventionLink({ id, sentence }) {
  return link("a.sentence", { view: "conventions", open: id, search: "" }, prose(sentence));
}

function agreement(convention) {
  const isUnderLanguage = state.view === "conventions" && !state.open;
  const following = inScope(convention.followers).length;
  const all = following + inScope(convention.exceptions).length;
  return element(
    "p.agreement",
    {},
    meter(following / all),
    element("span.counts", {}, `${number(following)} of ${number(all)} follow it`),
    tag(hasLanguages && !isUnderLanguage && convention.language),
    tag(convention.declared && "in the settings"),
  );
}

const conventionExamples = ({ examples, followers }) => examplesLine(inScope([...examples, ...followers]));

function conventionExceptions(convention) {
  const listed = inScope(convention.exceptions);
  const left = listed.length - NAMED_EXCEPTIONS;
  const change = { view: "conventions", open: convention.id, search: "" };
  const more = left > 0 && [" ", link("a.others", change, `and ${number(left)} more`)];
  return namesLine("p.names.exceptions", "Except", listed.slice(0, NAMED_EXCEPTIONS), more);
}

function conventionCard(convention, ...lines) {
  const card = element(
    "article.card.convention",
    {},
    conventionLink(convention),
    agreement(convention),
    lines,
  );
  return tinted(card, convention);
}

/** Everything that a newcomer needs on one page: each language's conventions, then what is undecided. */
function conventionsView() {
  const listed = shownConventions();
  const card = (each) => conventionCard(each, conventionExamples(each), conventionExceptions(each));
  const cards = (own, at) => element("div.cards", {}, paged(`conventions${at}`, 60, own, card));
  const languages = [...Map.groupBy(listed, (each) => each.language ?? "Every language")];
  const undecided = shownSplits();
  const purpose = listed.length
    ? "What most classes of one base, annotation or folder are called. Name a new class likewise."
    : "A convention is a label that most classes of one base, annotation or folder share.";
  return [
    heading(counted(listed.length, "convention"), quiet(purpose)),
    hasLanguages
      ? languages.map(([title, own], at) => section(title, own, cards(own, at)))
      : cards(listed, 0),
    section("Splits", undecided, quiet(ABOUT_SPLITS), splitCards(undecided)),
  ];
}

function conventionView(convention) {
  const [exceptions, followers] = [shown(convention.exceptions), shown(convention.followers)];
  const { family } = convention;
  const chip = family && familyChip({ family, members: shown(family.members) });
  const inFamily = chip && element("div.chips.words", {}, element("small", {}, "Family"), chip);
  return [
    tinted(heading(prose(convention.sentence), agreement(convention), inFamily), convention),
    section("Exceptions", exceptions, rows("exceptions", exceptions, notedRow)),
    section("Followers", followers, rows("followers", followers)),
  ];
}
