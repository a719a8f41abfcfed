import { unlessQuoted } from "@/lib/rules/scan/mention";
import { wording, type Sign } from "@/lib/rules/scan/sign";

const name = "a model's words to its operator";

const HERE_IS = "(?:here(?:'s| is| are)|below is|below you'll find)";
const EAGER =
  "(?<![a-z,] )(?:sure(?: thing)?|certainly|absolutely|of course|okay|ok|got it|(?:great|good) (?:question|idea)|great|alright|understood|no problem|happy to help)";
const WRITING =
  "(?:e-?mails?|newsletter|draft|version|rewrite|copy|subject lines?|message|edition|digest|announcement|template|summary|reply|response|intro(?:duction)?|paragraph|post|translation|follow-up|pitch|blurb|caption|outreach|opener|headlines?|take|breakdown|write-?up|note|reminder|options|ideas|alt text|description)";
const REWORKED =
  "(?:revised|rewritten|polished|refined|reworked|shortened|shorter|tightened|concise|friendlier|professional|engaging|casual|formal|personali[sz]ed|suggested|possible|sample|draft|punchier|warmer|cleaned-up)";
const OFFER =
  "(?:would you like me to|do you want me to|want me to|shall I|should I|if you(?:'d| would)? (?:like|want|prefer|wish),? I (?:can|could)|let me know if you(?:'d| would)? (?:like|want|need) me to|I (?:can|could) also|happy to)";
const REWORK =
  "(?:(?:make|keep) (?:it|this|the \\w+) (?:sound |feel |even |a bit |a little |slightly )?(?:more|less|shorter|longer|punchier|friendlier|warmer|snappier)" +
  "|(?:adjust|tweak|change|soften|refine|tailor|adapt) (?:the (?:tone|length|wording|style|voice)|(?:it|this) (?:for|to|further))|(?:shorten|rewrite|rephrase|reword|tighten|condense|expand|translate|polish) (?:it|this|the (?:e-?mail|draft|intro|copy|text)|on any (?:section|of these sections))" +
  "|(?:turn|convert|format) (?:it|this) (?:into|as) " +
  "|(?:write|draft|create|generate|suggest|provide|give you|make|prepare|produce|add|offer|do) (?:[\\w/-]+,? ){0,5}(?:versions?|variants?|variations?|subject lines?|subject-line|alternatives|follow-up e-?mail|call[ -]to[ -]action|CTA|LinkedIn post|image to go with|emojis))";

export const CHATTER: Sign[] = [
  {
    id: "dressed-subject",
    name: "a model's dressing around the subject",
    examples: {
      surface: "subject",
      leak: "Subject: This week in research",
      lookalike: "Subject matter experts wanted",
    },
    pattern: /^\*\*[^*\n]{2,200}\*\*$|\(\d{2,3} (?:characters|chars)\)$|^Subject(?: [Ll]ine)?:/,
    weigh: ({ surface }) => (surface === "subject" ? "block" : "pass"),
  },
  {
    id: "handover",
    name,
    examples: { leak: "Here is the final email:", lookalike: "Here is the plan for May:" },
    pattern: wording(
      String.raw`^${HERE_IS} (?:the|your|a|an) (?:final |complete |full |updated |requested )?(?:e-?mail|newsletter|draft|e-?mail body|HTML)(?: (?:copy|text|body|content))?(?: in (?:HTML|markdown|plain text)(?: format)?)?(?::$| based on your (?:notes|brief|input|prompt|outline))`,
      String.raw`^${EAGER}[!,.] I(?:'ll| will| can)(?: help you)? (?:write|draft|craft|generate|compose|rewrite) (?:that|the|a|an|this|your) (?:[\w-]+ ){0,2}${WRITING}`,
      /\bI hope (?:this|that) helps[!.] let me know if you(?:'d| would)? (?:like|need|want) (?:any )?(?:further |other |more )?(?:changes|adjustments|edits|tweaks|revisions|modifications)/,
      /\[(?:response|output) (?:truncated|cut off)\]|\b(?:response|output) was (?:truncated|cut off) due to\b|\bhope this works for your (?:campaign|newsletter|audience)/,
      /^\W{0,2}end of (?:response|output|generated \w+)\W{0,2}$|[[(](?:continue|add more|repeat) [^\n\])]{0,60}(?:as needed|if needed|sections|items)[^\n\])]{0,20}[\])]/,
    ),
    weigh: unlessQuoted,
  },
  {
    // In the body a person might answer so, but never in a subject, a name or a description of an image.
    id: "answer-as-headline",
    name,
    examples: { surface: "subject", leak: "Sure! Here is a catchy line", lookalike: "Here is your May invoice" },
    pattern: wording(
      String.raw`^${EAGER}[!,.—– -]{1,3}${HERE_IS}\b[^\n]*`,
      /^(?:I'm sorry|I am sorry|sorry|I apologi[sz]e|unfortunately),? (?:but )?I(?: can't| cannot|'m unable| am unable|'m not able| don't (?:see|have))[^\n]*/,
      /^I(?: can't| cannot|'m unable to| am unable to) (?:see|view|identify|describe|generate|help|assist|provide)[^\n]*/,
      String.raw`^${HERE_IS} (?:a|an|the|some|\w+) (?:[\w-]+,? ){0,3}(?:subject lines?|alt text|preheader|preview text|sender name)[^\n]*`,
    ),
    weigh: (match) => (["subject", "senderName", "alt", "hidden"].includes(match.surface) ? "block" : "pass"),
  },
  {
    id: "draft-offered",
    name,
    examples: { leak: "Certainly! Here's a draft of the newsletter.", lookalike: "Here's what we shipped in May." },
    pattern: wording(
      String.raw`\b${EAGER}[!,.—– -]{1,3}${HERE_IS} (?:[\w',-]+ ){0,7}${WRITING}\b[^\n]{0,100}`,
      String.raw`\b${HERE_IS} (?:a|an|the|your|my|\w+) (?:more |slightly )?(?:[\w-]+,? (?:and )?)?${REWORKED},? (?:[\w-]+,? ){0,3}(?:e-?mail|newsletter|subject lines?|version(?= of (?:your|the) (?:e-?mail|newsletter|message|text|draft|copy|paragraph)| ?:| with a| that (?:keeps|sounds))|draft ?:)[^\n]{0,100}`,
      String.raw`\b${HERE_IS} (?:a|the|your) (?:[\w-]+ ){0,3}(?:draft (?:of|for) (?:the|your|this|today's) (?:[\w'-]+ ){0,2}(?:e-?mail|newsletter|edition)|(?:e-?mail|newsletter)(?: draft| copy)? (?:you (?:asked for|requested|can send|could send)|based on|for your (?:subscribers|readers|customers|audience))|(?:e-?mail|newsletter) draft)[^\n]{0,100}`,
      String.raw`\b${HERE_IS} (?:a|an|the|your|one|some) [^\n.:]{0,80}\byou (?:can|could) (?:send(?: out| to (?:your|the))?|use(?= )|copy(?: and |-)paste)(?: (?:as is|directly|[\w ]{0,20}(?:leads?|prospects?|list|subscribers|customers|newsletter|campaign)))?:`,
      String.raw`\b${HERE_IS} an? (?:[\w-]+,? ){0,3}(?:e-?mail|draft|message|newsletter|announcement) you (?:can|could) (?:use|send|adapt)\b[^\n.]{0,80}:$`,
      String.raw`^${HERE_IS} (?:a|an|the) (?:${REWORKED}|potential) (?:intro(?:duction)?|summary|headline|opening|paragraph|section)(?: for (?:the|your) (?:newsletter|digest))?:$`,
      /\bhere are (?:a few|some|\w+) (?:[\w-]+ ){0,2}(?:subject lines?(?: options| ideas)?|options for (?:the|your) (?:subject|e-?mail|newsletter))(?= ?:| for (?:the|your|this)| you can)/,
      /\bI(?:'ve| have) (?:drafted|written|rewritten|revised|crafted|generated) (?:the|a|an|your) (?:[\w-]+ ){0,2}(?:e-?mail|newsletter) (?:below|for you|as requested|based on|to be)|\bI(?:'ve| have) (?:kept|made|adjusted|softened) the tone\b/,
      /\bI(?:'d| would) be happy to help(?: you)? (?:write|draft|craft) (?:a|an|the|this|that|your)\b/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "rework-offered",
    name,
    examples: { leak: "Would you like me to make it shorter?", lookalike: "Would you like me to book a table?" },
    pattern: wording(
      String.raw`\b${OFFER} (?:also |now |further )?${REWORK}[^\n]{0,100}`,
      /\blet me know if you(?:'d| would)? (?:like|want|need|prefer) (?:an?y? )?(?:(?:more \w+|shorter|longer|different|\w+er) (?:or \w+ )?(?:version|tone)|(?:further |other )?(?:tweaks|revisions|edits|adjustments|changes)(?: or \w+)? to (?:the (?:tone|length|wording)|this (?:e-?mail|draft)))/,
      /\bfeel free to (?:adjust|tweak|customi[sz]e|modify|edit|personali[sz]e|adapt) (?:[^\n.]{0,60}(?:brand(?:'s)? (?:voice|tone)|your (?:voice|tone|audience))|the (?:tone|wording|placeholders|subject line)|(?:this|the) (?:e-?mail|draft|message|text|copy)|(?:it|this|any [\w ]{1,20}) (?:as needed|to (?:better )?(?:fit|match|suit) your (?:brand|tone|voice|style|audience)))/,
      /\blet me know if you(?:'d| would)? (?:like|want|need) any (?:further|other|more) (?:modifications|revisions|tweaks|edits)[.!]|\bdo you want (?:it|this) (?:in|as) (?:HTML|markdown|plain text)\b/,
      /\b(?:replace|fill in|swap out|customi[sz]e|update|edit) (?:the |any |all )?(?:bracketed \w+|(?:text|parts|sections|fields) in (?:square )?brackets|placeholders?(?: text)? (?:with|in|before))/,
      /\bI hope this (?:draft|version|e-?mail draft) (?:helps|works|meets|captures)|\bthis (?:version|draft|e-?mail) (?:keeps|maintains|uses|strikes) (?:a|an|the) (?:[\w-]+,? ){0,3}(?:tone|balance)\b|^why this works:[^\n]{0,120}\b(?:CTA|call to action)\b/,
      /(?:^|[([])(?:total )?(?:word|character) count: ?~?\d+|^\W{0,4}(?:TL;DR|summary|intro(?:duction)?|hook|overview) \((?:max\.? |about |[~≤])?\d+(?:[–-]\d+)? words(?: max)?\):?$/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "chat-furniture",
    name,
    examples: { leak: "Regenerate response", lookalike: "Forests regenerate slowly." },
    pattern: wording(
      /\b(?:you're absolutely right|(?:I )?apologi[sz]e(?:s)? for the (?:confusion|oversight))[^\n]{0,80}here(?:'s| is) (?:the|a|an) (?:corrected|revised|updated) (?:version|draft|e-?mail|newsletter)/,
      /\bregenerate response\b|\b(?:ChatGPT|Claude|Gemini) (?:is AI and )?can make mistakes/,
      /^\**(?:subject line|subject) (?:options?|ideas|suggestions)(?: \d)?:|^\**option \d ?(?:\(|[:–-] )(?:more )?(?:formal|casual|friendly|professional|short|concise|playful|direct)\b/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "chatter-abroad",
    name,
    examples: { leak: "Gerne! Hier ist ein Entwurf.", lookalike: "Hier ist Ihre Rechnung." },
    pattern: wording(
      /\b(?:gerne?|natürlich|klar|sicher|selbstverständlich)[!,.] hier ist (?:[\wäöüß-]+ ){0,5}(?:Entwurf|E-Mail|Newsletter|Version|Fassung)|\bhier ist (?:ein|der|dein|Ihr) (?:[\wäöüß]+ )?Entwurf für (?:den|die|deinen|Ihren|deine|Ihre) (?:Newsletter|E-Mail)|\b(?:möchtest du|möchten Sie|soll ich)[^\n.?]{0,60}(?:kürzere|formellere|lockerere) (?:Version|Fassung)/,
      /\b(?:bien sûr|certainement|absolument|d'accord) ?[!,.] voici (?:\S+ ){0,5}(?:brouillon|e-?mail|newsletter|version|proposition|projet|ébauche)|\b(?:souhaitez-vous|veux-tu|voulez-vous) que je (?:\S+ ){0,4}(?:version|le ton|reformule|raccourcisse)/,
      /\b(?:claro(?: que sí)?|por supuesto|desde luego|com certeza|certamente|certo|ecco)[!,.] (?:aquí (?:tienes|tiene|está|te dejo)|aqui está|ecco) (?:\S+ ){0,5}(?:borrador|correo|boletín|versión|rascunho|e-?mail|newsletter|versão|bozza|versione)/,
      /\b(?:si quieres|se quiser|se vuoi),? (?:también |também )?(?:puedo|posso) (?:\S+ ){0,4}(?:versión|versão|versione)|\bquieres que (?:\S+ ){0,4}(?:versión|el tono)|\b(?:natuurlijk|zeker)[!,.] hier is (?:\S+ ){0,4}(?:concept|e-?mail|nieuwsbrief|versie)/,
      /(?:\bvoici une|\baquí (?:tienes|tiene|está) una|\baqui está uma|\becco una|\bhier ist eine|\bhier is een|вот) (?:\S+ ){0,3}(?:version|versión|versão|versione|Fassung|versie|верси\S+|вариант) [^\n.]{0,60}(?:(?:votre|ton|tu|su|seu|tua|deiner|Ihrer|je|вашего) (?:e-?mail|correo|message|mensaje|mensagem|Nachricht|newsletter|boletín|texte?o?|письма)|\b(?:ton|tono|tom|toon)\b)/,
      /конечно[!,.] вот (?:\S+ ){0,4}(?:черновик|письм|вариант|текст|верси)/,
      /以下是(?:为[您你]|根据[您你])[^\n]{0,20}(?:撰写|生成|起草|修改|润色)|(?:好的|当然(?:可以)?|没问题)[!,！，。] ?(?:以下|下面)是|好的[,，][^\n。]{0,70}(?:生成|整理|撰写)的[^\n。]{0,40}(?:摘要|总结|简报|日报|周报)|(?:承知(?:いた)?しました|もちろんです|かしこまりました)[。!！] ?以下[にがは][^\n]{0,40}(?:案|下書き|作成|ドラフト)/,
    ),
    weigh: unlessQuoted,
  },
];
