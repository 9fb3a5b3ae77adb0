// Matching names as people type them: without accents, strokes, case or punctuation.

const alike = new Intl.Collator("en", { sensitivity: "base" });
const SPELLINGS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss", "ij"];
// Letters that sort by themselves, yet have a usual spelling.
const plainLetters = new Map(Object.entries({ ı: "i", þ: "th", ŋ: "n", ŧ: "t", ə: "e", ς: "σ" }));

// ł, ø and đ have no accent to take off, but they sort with a plain letter.
function plainLetter(character) {
  if (!plainLetters.has(character)) {
    const plain = SPELLINGS.find((spelling) => alike.compare(character, spelling) === 0);
    plainLetters.set(character, plain ?? character);
  }
  return plainLetters.get(character);
}

export function searchWords(text) {
  const bare = text
    .replace(/[\p{P}`´ʻʼ]/gu, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");
  return bare
    .toLowerCase()
    .replace(/[^ -~\s]/gu, plainLetter)
    .split(/\s+/)
    .filter(Boolean);
}
