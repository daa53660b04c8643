// The current step, in words and as a clause.
import { addElement, byId } from "../../page/dom.js";
import { FAILURES } from "./steps.js";

/** A longer clause is cut short. */
const MOST_LITERALS = 40;

/** Words of more letters are set smaller. */
const LONG = 64;

/** @param {import("./steps.js").Family} family */
function showFamily({ words, members, cut, mutated, displaced }) {
  addElement(byId("family"), "p", "", words);
  const table = addElement(byId("family"), "div", "members");
  members.forEach(({ role, columns, fitness }, place) => {
    addElement(table, "span", "faint", role);
    const genes = addElement(table, "span", "genes");
    const isChild = place === members.length - 1;
    columns.forEach((column, queen) => {
      const isCrossed = cut !== null && cut[0] <= queen && queen < cut[1];
      const marks = [isCrossed && place > 0 ? "crossed" : "", queen > 0 && cut?.includes(queen) ? "cut" : "", isChild && mutated.includes(queen) ? "mutated" : ""];
      const isDisplaced = isChild && displaced.includes(queen);
      addElement(genes, "span", marks.join(" ") + (isDisplaced ? " displaced" : ""), column);
    });
    addElement(table, "span", "faint", `fitness ${fitness}`);
  });
}

/**
 * @param {import("./steps.js").Steps} steps
 * @param {number} index
 */
export function showCard(steps, index) {
  const { kind, words, level, literal, clause, family } = steps.all[index];
  byId("card").className = `panel ${FAILURES.includes(kind) ? "bad" : kind === "solution" ? "good" : ""}`;
  byId("kind").textContent = kind;
  byId("level").textContent = index === 0 ? "" : steps.tables.local ? `${kind === "breed" ? "fewest " : ""}attacks: ${level}` : `level ${level}`;
  byId("position").textContent = `step ${index.toLocaleString("en")} of ${steps.last.toLocaleString("en")}`;
  Object.assign(byId("words"), { textContent: words, className: words.length > LONG ? "long" : "" });

  byId("family").replaceChildren();
  if (family) showFamily(JSON.parse(family));

  const line = byId("clause");
  line.replaceChildren();
  const shown = clause.filter((each, place) => place < MOST_LITERALS || each === literal);
  shown.forEach((each, place) => {
    if (place > 0) addElement(line, "span", "faint", "∨");
    const value = kind === "learn" ? "" : String(each === literal);
    addElement(line, "span", `literal ${value}`, steps.name(each));
  });
  if (shown.length < clause.length) addElement(line, "span", "faint", `and ${clause.length - shown.length} more`);

  const asides = [
    index === 0 ? steps.tables.key : "",
    kind === "conflict" ? "Every literal is false" : "",
    kind === "forced" && clause.length > 1 ? `The dashed ${clause.length > 2 ? "literals are" : "literal is"} false, so ${steps.name(literal)} must be true` : "",
    clause.length && shown.length === clause.length ? `In DIMACS: ${clause.join(" ")} 0` : "",
    index === steps.last ? steps.tables.summary : "",
  ];
  byId("aside").textContent = asides.filter(Boolean).join(" · ");
}
