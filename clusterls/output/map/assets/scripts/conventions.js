// The conventions: all of them as cards, and one with its classes.

const shownConventions = (listed = conventions) =>
  listed.filter(({ sentence, followers, exceptions }) => isSought(sentence, [followers, exceptions]));

const hasLanguages = new Set(conventions.map((convention) => convention.language)).size > 1;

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
