// The search and the chosen folder, which narrow every view.

const searchTerms = () => state.search.toLowerCase().split(/\s+/).filter(Boolean);

function inFolder(found, folder = state.folder) {
  return !folder || found.path.startsWith(`${folder}/`);
}

/** Those of `listed` that pass both filters. Every count and list of classes comes from here. */
function shown(listed, { terms = searchTerms(), folder = state.folder } = {}) {
  return listed.filter(
    (found) => inFolder(found, folder) && terms.every((term) => found.lower.includes(term)),
  );
}

/**
 * The folder alone narrows the counts of a convention or split. A search only chooses among them, since
 * "3 of 3 follow it" among the matches would misstate a convention.
 */
const inScope = (listed) => shown(listed, { terms: [] });

/** Whether the search finds a convention or split: by its sentence, or by a class in one of its lists. */
function isSought(sentence, involved) {
  const text = sentence.toLowerCase();
  const isNamed = searchTerms().every((term) => text.includes(term));
  return involved.some((listed) => (isNamed ? inScope(listed) : shown(listed)).length);
}
