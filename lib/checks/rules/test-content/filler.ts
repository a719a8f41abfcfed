import { GREETINGS, greetingFrom } from "@/lib/checks/rules/greetings";
import { lineAfter, opensClause } from "@/lib/checks/scan/context";
import { unlessPointedOut, unlessQuoted } from "@/lib/checks/scan/mention";
import { SHAPE } from "@/lib/checks/scan/cues";
import { anyOf, list, wording, type Match, type Sign, type Weight } from "@/lib/checks/scan/sign";
import { FILLER_CUES, findFillerLatin } from "./filler-latin";

const SLOTS = list(`
  text content copy headline heading header title subtitle subject line name logo image link summary tagline description
  preheader message intro cta paragraph body quote stuff something story details company
`);

/** Filler opens a clause, and is not then the subject of a sentence about filler. */
function weighFiller(match: Match): Weight {
  const isTopic =
    /^,? (?:is|was|has|comes|dates|text|and|that)\b/.test(lineAfter(match)) && !/^this is/i.test(match.value);
  return opensClause(match) && !isTopic ? unlessQuoted(match) : "pass";
}

export const FILLER: Sign[] = [
  { name: "filler Latin", cues: FILLER_CUES, pattern: findFillerLatin, weigh: unlessQuoted },
  {
    name: "filler text",
    cues: list(
      "ipsum quick·brown asdf blah foo test testing placeholder dummy sample filler xxx text·text text, text·body word·mountains",
    ),
    pattern: wording(
      /\b(?:lorem|bacon|hipster|cupcake) ipsum\b|\bthe quick brown fox jump(?:s|ed) over the lazy dog|\bfar far away, behind the word mountains/,
      /\basdf(?=[.!]|$| asdf| test)|\bblah,? blah,? blah\b|\bfoo,? bar,? baz\b|\btest(?:ing)?,? 1,? ?2,? ?3\b/,
      /\b(?<words>test|testing|xxx|text),? \k<words>(?:,? \k<words>|,? 1,? ?2,? ?3|(?=[.!]?$))\b|\b(?:(?:sample|body) text ?){2,9}|^sample text$/,
      /\b(?:this is (?:just |only )?(?:an? |some )?|^(?:some )?)(?:placeholder|dummy|filler|sample) (?:text|copy|content|paragraph|headline|title|(?<=dummy )data)(?: (?:below|block|box|area|section))?(?=[.,!:]|$| (?:for|that|to|here|goes|until))/,
    ),
    weigh: weighFiller,
  },
  {
    name: "keys pressed at random",
    cues: [
      SHAPE.unbroken,
      ...list(
        "asdfasdf asdfasdfasdf asdfg asdfgh asdfghjkl asdfjkl asdasd asdasdasd sdfsdf sdfsdfsdf qwertyuiop jkljkl",
      ),
    ],
    pattern: /(?<![\w/-])(?:(?:asdf?|sdf|jkl){2,8}|asdf(?:gh?|ghjkl|jkl)|qwertyuiop)(?![\w-])/i,
    weigh: unlessPointedOut,
  },
  {
    name: "a template's demonstration text",
    cues: [
      ...SLOTS.map((slot) => `${slot} here`),
      ...list(
        "goes·here go·here replace·this click·to here·to text·block this·area this·space this·block placeholder fake·street fake·st to·come",
      ),
    ],
    pattern: wording(
      String.raw`\b${anyOf(SLOTS)} (?:goes|will go|to go) here\b`,
      // Anywhere but at a sentence's start, "go here" tells the reader where to go.
      String.raw`(?:^|[.!] )(?:your )?${anyOf(SLOTS)} go here\b`,
      String.raw`(?:^|[.!] )(?:(?:add|enter|type|write|put) )?(?:your|some) (?:[\w-]+ ){0,2}${anyOf(SLOTS)} here(?=[.!]|$)`,
      /\breplace this (?:text|copy|paragraph|block|image|content) with\b|\buse this (?:area|space|block) to (?:offer|add|introduce|tell)/,
      /\b(?:double-)?click (?:here )?to (?:edit (?:this )?(?:text|block|me)|edit (?:it )?and (?:add|replace|type) your own|add (?:a )?(?:text|title|subtitle))\b|\bthis is (?:a new|an example) text block\b/,
      /(?<![a-z]\n)^(?:[\w-]+ )?placeholder(?: (?:text|image|copy|title|headline|subject|content))?(?: \d+)?\.?$/,
      /^\[?(?:final )?(?:copy|headline|text) to come\]?\.?$|\b123 Fake St(?:reet)?\b/,
    ),
    weigh: unlessPointedOut,
  },
  {
    name: "a made-up recipient",
    cues: list("test tester testy doe mustermann foo"),
    pattern: new RegExp(
      String.raw`${greetingFrom(GREETINGS)},? (?:Test(?:er|y)?(?: (?:User|Customer|Account|Person|Test|Mc\w+))?\d{0,3}|(?:John|Jane) Doe|Max Mustermann|Foo(?: Bar)?)(?=[,!])`,
      "i",
    ),
    // The stock names are also a few real people's, and every demonstration's.
    weigh: (match) => (/doe|mustermann/i.test(match.value) ? "warn" : unlessQuoted(match)),
  },
];
