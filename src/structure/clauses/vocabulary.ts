// A document's numbering is found from its sequence, in any language. These words only tell what a number names.

function wordsOf(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

const DIVISIONS = wordsOf(`§ article art section sec clause paragraph para subsection part chapter title item rule
  artikel abschnitt teil kapitel ziffer chapitre titre partie paragraphe artículo articulo cláusula clausula sección
  capítulo título parte artigo secção seção articolo sezione capo titolo hoofdstuk afdeling artykuł rozdział článek
  abs absatz alinéa apartado inciso comma пункт
  madde pasal bab điều статья раздел глава стаття άρθρο المادة مادة סעיף`);
const ATTACHMENTS = wordsOf(`exhibit schedule annex annexure appendix attachment addendum supplement rider enclosure
  anlage anhang annexe appendice anexo apéndice apêndice allegato bijlage bilaga bilag vedlegg liite załącznik příloha
  lampiran приложение додаток παράρτημα ملحق נספח 附件 附录 別紙 別表 별표`);
const CAPTIONS = wordsOf(`table figure fig page chart exhibits box tabelle abbildung abb seite tableau tabla figura
  tabella tabela página pagina tabel figuur таблица рисунок рис`);

/** From one up. */
const NUMBER_WORDS = [
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
  "primera segunda tercera cuarta quinta sexta séptima octava novena décima undécima duodécima",
  "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo undécimo duodécimo",
  "primeira segunda terceira quarta quinta sexta sétima oitava nona",
  "premier",
  "1er",
];
const NUMBERS_BY_WORD = new Map(
  NUMBER_WORDS.flatMap((list: string): [string, number][] =>
    list.split(" ").map((word: string, index: number): [string, number] => [word, index + 1]),
  ),
);

/** The words with which the parties sign, after the last clause. */
export const TESTIMONIUM =
  /^(?:in witness|this (?:agreement|deed|contract) has been (?:entered into|executed) (?:on the date|as a deed)|as witness|(?:executed|signed) (?:as|by|for|on|at)\b|(?:accepted|agreed)(?: and \w+)?(?: to| by)?:|(?:very truly|sincerely)\b|yours |[[(<*\- ]*(?:the )?(?:signatures? (?:pages?|follow|appear|on)|next page is|no further text|(?:remainder|rest|balance) of (?:this |the )?page)|en foi de quoi|fait à |zu urkund|en fe de |y en prueba de|in fede)/i;
export const SIGNATURE = /^(?:(?:by|per): ?(?:\/s\/|_|$)|\/s\/)/i;

const PROVISION = /\b(?:(?:sub-?)?(?:section|clause|paragraph)|article|definition)s?\b/i;
const NEW_WORDING = [
  /\b(?:to|shall|will) (?:now )?read(?: in (?:its|their) entirety| in full)?(?: as follows)?:$/i,
  /\b(?:replaced|restated|new(?: \S+){1,8} (?:inserted|added))(?: \S+){0,8} as follows:$/i,
  /\b(?:replaced?(?: \S+){0,3} (?:by|with)|substitut(?:ed|ing)|insert(?:ing)?|by adding)(?: \S+){0,8} the following(?: \S+){0,8}:$/i,
  /\bthe following(?: \S+){0,12} (?:is|are|be) (?:hereby )?(?:substituted|inserted)(?: \S+){0,10}:$/i,
];

/** Whether it leads in to wording that an amendment puts into another agreement. "Is amended as follows:" lists changes. */
export function announcesWording(text: string): boolean {
  return PROVISION.test(text) && NEW_WORDING.some((words: RegExp): boolean => words.test(text));
}

export const CONTENTS =
  /^(?:(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|sommaire|[ií]ndice|inhoud(?:sopgave)?|содержание|目[次录錄])(?![a-z])/i;
export const CONTINUED =
  /\b(?:continued|cont['’]?d|cont\.|suite|fortsetzung|fortgesetzt|continuaci[oó]n|continua|segue|vervolg)(?!\w)|продолжение|续|続き/i;
export const KIND_OF_DOCUMENT =
  /\b(?:agreement|contract|deed|lease|licen[cs]e|terms|indenture|amendment|contrat|contrato|contratto|convention|acuerdo)\b|vertrag\b|vereinbarung\b|overeenkomst\b|договор/i;

export type WordKind = "division" | "attachment" | "caption";

/** What the word before a number names, where it is one that we know. `word` is in lower case, without a full stop. */
export function kindOfWord(word: string): WordKind | undefined {
  if (DIVISIONS.has(word)) return "division";
  if (ATTACHMENTS.has(word)) return "attachment";
  return CAPTIONS.has(word) ? "caption" : undefined;
}

export function valueOfWord(word: string): number | undefined {
  return NUMBERS_BY_WORD.get(word.toLowerCase());
}

/** "Table 3. Fees", and not "Table 3 shows". */
export function isCaption(text: string): boolean {
  const word = /^(\S{3,8}?)\.? ?[A-Z]?[\dIVX][\d.IVX-]*(?:$|[.:]| (?![a-z]))/.exec(text)?.[1];
  return word !== undefined && CAPTIONS.has(word.toLowerCase());
}
