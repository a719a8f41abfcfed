import {
  isDiscussed,
  isInChangelog,
  isQuotedInProse,
  isWholeLine,
  lineAfter,
  sentenceBefore,
  unlessDiscussed,
  unlessQuoted,
} from "@/lib/checks/scan/context";
import { either, list, phrases, wording, type Match, type Rule, type Weight } from "@/lib/checks/scan/sign";
import { FILLER_CUES, findFillerLatin } from "./filler-latin";

const MARKS =
  "(?:TEST(?:ING)?|DRAFT|WIP|STAGING|DEV|QA|UAT|SANDBOX|PROOF|DEBUG|DUMMY|INTERNAL(?: ONLY)?|PREVIEW|SAMPLE|TESTE|PRUEBA|ENTWURF|BROUILLON|BORRADOR|ТЕСТ|テスト|测试)";
const MAIL = "(?:e-?mail|message|mail|send|mailing|campaign|newsletter|notification|blast)";

const isHeadline = ({ surface }: Match): boolean =>
  surface === "subject" || surface === "senderName" || surface === "hidden";

/** "Test mail" and "do not send", which count where they are a whole clause. */
const TITLES_IN_OTHER_LANGUAGES = list(`
  Testmail Test-Mail Test-E-Mail Testversand Testnachricht nicht·senden nicht·versenden nicht·verschicken e-mail·de·test email·de·test mail·de·test
  test·d'envoi envoi·de·test ne·pas·envoyer ne·pas·diffuser correo·de·prueba email·de·prueba mensaje·de·prueba prueba·de·envío envío·de·prueba no·enviar
  e-mail·de·teste email·de·teste teste·de·envio não·enviar email·di·prova mail·di·prova invio·di·prova prova·di·invio non·inviare testbericht
  niet·verzenden niet·versturen testutskick skicka·inte wiadomość·testowa nie·wysyłać тестовое·письмо не·отправлять テストメール テスト配信 テスト送信
  送信禁止 配信禁止 测试邮件 測試郵件 请勿发送 테스트·메일 발송·금지
`);

const IN_OTHER_LANGUAGES = `
  dies ist eine Test-E-Mail|dies ist eine Testmail|dies ist eine Testnachricht|dies ist ein Test|das ist eine Testmail|bitte nicht versenden|hier steht ein Blindtext|dies ist ein Blindtext|Platzhaltertext
  ceci est un test|ceci est un e-mail de test|ceci est un email de test|ceci est un message de test|esto es una prueba|este es un correo de prueba|este es un mensaje de prueba|este es un email de prueba
  este é um e-mail de teste|isto é um teste|esta é uma mensagem de teste|questa è una mail di prova|questa è un'email di prova|questo è un messaggio di prova|questo è un test|dit is een testmail|dit is een testbericht|dit is een test
  to jest wiadomość testowa|detta är ett test|это тестовое письмо|это тестовое сообщение|тестовая рассылка|これはテストメールです|これはテストです|テスト配信です|テスト送信です|ダミーテキスト|这是一封测试邮件|这是测试邮件|测试邮件,请忽略|테스트 메일입니다
`;

/** "Test email" opens a line or a subject; in a sentence it is something that the reader might send. */
function weighTestTitle(match: Match): Weight {
  const endsThere = /^(?: ?#?v?\d+)?\s*(?:$|[.!:([—–-]|, please|from\b|for\b|only\b|please\b|do not\b)/i.test(
    lineAfter(match),
  );
  const words = sentenceBefore(match).match(/[A-Za-z]+/g) ?? [];
  const isOpening =
    words.length <= 2 &&
    !words.some((word) => /^(?:a|an|the|your|our|to|one|first|of|we|you|how|always|b)$/i.test(word));
  return endsThere && isOpening && !isQuotedInProse(match) ? "block" : "pass";
}

export const testContent: Rule = {
  category: "testContent",
  fix: "Replace it with the finished text. To try an email out, check it or use the contract's canary.",
  signs: [
    { name: "filler Latin", cues: FILLER_CUES, pattern: findFillerLatin, weigh: unlessQuoted },
    {
      name: "filler text",
      cues: list(
        "ipsum quick·brown asdf asdfasdf asdfgh asdfghjkl qwerty qwertyuiop sdfsdf blah foo test testing placeholder dummy sample filler xxx text",
      ),
      pattern: wording(
        /\b(?:lorem|bacon|hipster|cupcake) ipsum\b|\bthe quick brown fox jump(?:s|ed) over the lazy dog/,
        /\b(?:asdf[a-z;]*|sdfsdf\w*|qwertyuiop)\b|\bblah,? blah,? blah\b|\bfoo,? bar,? baz\b|\b(?<word>test|testing|xxx|text),? \k<word>,? (?:\k<word>|1,? ?2,? ?3)\b|\btest(?:ing)?,? 1,? ?2,? ?3\b/,
        /\b(?:this is (?:just |only )?(?:an? |some )?|^(?:some )?)(?:placeholder|dummy|filler|sample) (?:text|copy|content|paragraph|headline|title)(?=[.,!:]|$| (?:for|that|to|here|goes|until))/,
      ),
      weigh: (match) => {
        const isCapitalOrAlone = /(?:^|[:—–-])\s*$/.test(sentenceBefore(match));
        const isSubjectOfSentence =
          /^,? (?:is|was|has|comes|dates|text|and|that)\b/.test(lineAfter(match)) && !/^this is/i.test(match.value);
        return isCapitalOrAlone && !isSubjectOfSentence
          ? unlessQuoted(match)
          : /^(?:asdf|sdf)/i.test(match.value) && match.value !== "asdf"
            ? unlessDiscussed(match)
            : "pass";
      },
    },
    {
      name: "a note to a colleague",
      cues: list(
        "goes·out before·sending before·we later waiting·on waiting·for this·bit this·part this·section this·paragraph this·line this·sentence this·intro needs pending",
      ),
      pattern: either(
        "im",
        /\b(?:check|review|verify|confirm|approve|fix|update|rewrite|proofread|fill in|swap|add) [^\n.]{0,60}\bbefore (?:(?:it|this)(?: e-?mail| one)? goes out|we (?:send|hit send)(?: this| it)?(?=[.?!)\]]|$))/,
        /(?:^|[[(]|XXX:? )(?:fill (?:this )?in|(?:add|write|insert|finish) (?:the |an? )?(?:intro|link|copy|stats?|numbers|quote|image|this)(?: here)?) later\b/,
        /(?:^|[[(]|[—–-] )waiting (?:on|for) (?:final )?(?:copy|numbers|assets|legal|sign-?off) from\b|(?:^|[[(])(?:rewrite|reword|cut|tighten|expand) this (?:bit|part|section|paragraph|line|sentence|intro)\b/,
        /^\W{0,2}draft(?: v?\d{1,2})?[ ,:—–-]{1,3}(?:needs|pending) (?:\w+ )?(?:review|approval|sign-?off)/,
      ),
      weigh: (match) =>
        /^(?:check|review|verify|confirm|approve|fix|update|rewrite|proofread|fill in|swap|add) (?!this|these|the (?:numbers|figures|dates?|links?|stats?|price))/i.test(
          match.value,
        ) && /before/.test(match.value)
          ? "warn"
          : unlessQuoted(match),
    },
    {
      name: "the wording of a test",
      cues: list(
        "test testing dummy QA sample ignore just·checking just·seeing just·verifying only·checking making·sure",
      ),
      pattern: wording(
        /^(?:test(?:ing)?(?: ?\d{1,3})?[.!]?|(?:sample text ?){1,9})$|^(?:please )?ignore(?: this(?: e-?mail| message| one)?)?[,.!:—– -]{1,3}(?:I'm |we're )?(?:just |only )?(?:(?:a )?test(?:ing)?|checking|trying|seeing (?:if|whether)|verifying|debugging)\b/,
        /\b(?:just|only) (?:checking|testing|seeing|verifying|making sure) (?:that |if |whether )?(?:the|this|our|my) (?:[\w-]+ )?(?:automation|trigger|webhook|cron(?: job)?|template|merge (?:tags|fields)|SMTP|mailer|workflow|sequence) (?:\w+ )?(?:fires?|works?|renders?|runs|sends|triggers)\b/,
        /\bthis is an? (?:dummy|sample|QA) (?:e-?mail|message|send)(?=[.,!]|$)|^(?:QA (?:run|pass|send|check)|seed(?: list)? test|deliverability test|render(?:ing)? test|smoke test)(?: ?#?\d+|, round \d+|(?=[:—–]| -))/,
      ),
      weigh: (match) =>
        /^test(?:ing)?\.?$/i.test(match.value) &&
        (match.value !== match.value.toLowerCase() || match.paragraph !== match.value)
          ? "pass"
          : "block",
    },
    {
      name: "a template's demonstration text",
      cues: list(
        "goes·here go·here text·here content·here copy·here headline·here title·here name·here logo·here company·here tagline·here subject·here line·here replace·this click·to here·to text·block this·area this·space this·block placeholder fake·street fake·st",
      ),
      pattern: wording(
        /\b(?:[\w-]+ ){0,2}(?:text|content|copy|headline|heading|header|title|subtitle|subject(?: line)?|name|logo|image|link|summary|tagline|description|preheader|message|intro|cta|paragraph|body|quote|stuff|something|story|details) (?:goes|go|will go|to go) here\b/,
        /(?:^|[.!] )(?:(?:add|enter|type|write|put) )?(?:your|some) (?:[\w-]+ ){0,2}(?:text|content|copy|headline|title|name|logo|company|tagline|subject(?: line)?) here(?=[.!]|$)/,
        /\breplace this (?:text|copy|paragraph|block|image|content) with\b|\b(?:double-)?click (?:here )?to (?:edit (?:this )?(?:text|block|me)|add (?:a )?(?:text|title|subtitle))\b|\bthis is (?:a new|an example) text block\b|\buse this (?:area|space|block) to (?:offer|add|introduce|tell)/,
        /(?<![a-z]\n)^(?:[\w-]+ )?placeholder(?: (?:text|image|copy|title|headline|subject|content))?(?: \d+)?\.?$|\b123 Fake St(?:reet)?\b/,
      ),
      weigh: unlessDiscussed,
    },
    {
      name: "the wording of a test",
      cues: list(
        "a·test just·testing an·automated an·internal quick·test system·test QA·test staging·test delivery·test only·testing ignore disregard test·only this·test see·this seeing·this read·this reading·this receive·this received·this got·this testing",
      ),
      pattern: wording(
        String.raw`\bthis is (?:just |only |merely )?an? (?:(?:quick|automated|internal|system|QA|staging|delivery) )?test(?: ${MAIL}\b|(?= ?[.!,:;—–-]|$| of (?:the|our) (?:[\w-]+ ){0,2}(?:e-?mail|mailing|newsletter|notification|sending|template|system|pipeline)))`,
        String.raw`\bthis ${MAIL} is (?:just |only )?(?:a test\b|for testing)|\b(?:ignore|disregard) this test\b|\bjust (?:a test|testing)(?:[,.!—– -]{1,3}(?:please )?(?:ignore|disregard)| (?:the|if|whether) [\w ]{0,30}(?:template|e-?mail|send|merge|works|renders))`,
        /(?<!\b(?:this|the|our) )\btest(?:ing)?[,.!:—– -]{1,3}(?:please |pls )?(?:ignore|disregard)\b(?! (?!this|it\b|the above)[a-z])|^(?:please |pls )?ignore(?: this)?[,.!:—– -]{1,3}(?:just )?(?:a )?test/,
        /\bif you(?:'re| are| can)? (?:see|seeing|read|reading|receive|received|got) this[\w ]{0,12},? [\w ]{0,40}\b(?:test|SMTP|config\w*|set ?up|integration|pipeline|template|sending|delivery|mailer|merge|cron|script|it)\b[\w ]{0,20}\b(?:work|succe|correct)/,
        /^(?:just )?testing,? (?:out )?(?:the|our|my|a|new|if|whether) (?:[\w-]+ ){0,3}(?:template|layout|SMTP|mailer|e-?mail|send|merge (?:tags|fields)|integration|webhook|formatting)s?(?: \w+)?(?=[.!,]|$)/,
      ),
      weigh: unlessQuoted,
    },
    {
      name: "the wording of a test",
      cues: list("test testmail testemail testmessage"),
      pattern: wording(String.raw`\btest[ -]?(?:${MAIL}|subject(?: line)?|content|body)\b`),
      weigh: weighTestTitle,
    },
    { name: "the wording of a test", ...phrases(IN_OTHER_LANGUAGES.trim().split(/\s*[|\n]\s*/)), weigh: unlessQuoted },
    {
      name: "the wording of a test",
      ...phrases(TITLES_IN_OTHER_LANGUAGES),
      weigh: (match) => {
        const isClause =
          /(?:^|[[(【:,—–-])\s*$/.test(sentenceBefore(match)) && /^\s*(?:$|[\d#.!,:\])】—–。-])/.test(lineAfter(match));
        return isClause ? "block" : "pass";
      },
    },
    {
      name: "a mark of a test or a draft",
      cues: list(
        "test testing draft wip staging dev qa uat sandbox proof debug dummy internal preview sample teste prueba entwurf brouillon borrador тест テスト 测试 untitled copy·of hello·world foo no·subject",
      ),
      pattern: either(
        "im",
        String.raw`[[(【*]\s?${MARKS}(?: ?(?:v?\d{1,3}|e-?mail|send|only|copy|mode))?(?: ?[:,–—-][^\]\n]{1,40})?\s?[\])】*]`,
        String.raw`^${MARKS}(?: ?#?v?\d{1,3})?(?: ?[:|–—]| -|[.!]?$)`,
        /^(?:untitled(?: (?:campaign|e-?mail|document|draft))?|hello world|foo(?: ?bar)?|test (?:user|sender|account|test))$|^copy of \w/,
      ),
      weigh: (match) => {
        const { value, surface } = match;
        const isShouted = value === value.toUpperCase();
        if (/preview|sample|dev\b|internal|proof|sandbox|qa\b/i.test(value) && !isShouted) return "pass";
        if (/^copy of/i.test(value))
          return surface === "subject" && !/^copy of (?:your|the|our)\b/i.test(match.paragraph) ? "block" : "pass";
        if (isHeadline(match)) return match.start === 0 || isShouted || /^\[/.test(value) ? "block" : "pass";
        const opensLine = sentenceBefore(match).trim() === "";
        return isShouted && opensLine && !/^\W?(?:PREVIEW|SAMPLE|DEV|QA|PROOF|DEBUG)/.test(value) && surface !== "alt"
          ? "block"
          : "pass";
      },
    },
    {
      name: "a mark that it must not be sent",
      cues: list(
        "not·send not·publish t·send t·publish for·review not·distribute not·for not·ready internal not·final not·approved pending needs",
      ),
      pattern: wording(
        /\b(?:do not|don't) (?:send|publish)(?: (?:this|it|out)(?: (?:e-?mail|draft|version|one|out))?)?(?: yet| until\b[^\n.]{0,60}| to (?:customers|subscribers|clients|the list))?(?= ?[.!\])*:,—–-]|$)/,
        /\bnot (?:ready )?for (?:sending|distribution|external (?:use|distribution)|publication)(?= ?[.!\])*—–-]|$)|\bnot ready to send\b|\binternal (?:draft|review copy)\b|\bdraft[ ,:—–-]{1,3}(?:not (?:final|approved)|pending (?:\w+ )?(?:review|approval)|needs (?:\w+ )?(?:review|approval)|for (?:internal )?review)/,
      ),
      weigh: (match) =>
        /(?:^|[[(*:,—–-]|please)\s*$/i.test(sentenceBefore(match)) && !isDiscussed(match) ? "block" : "pass",
    },
    {
      name: "a note to self",
      cues: list(
        "TODO FIXME XXX: TK TKTK TKTKTK needs·a needs·source needs·citation to·self to·editor to·team to·reviewer to·designer to·writer internal·note dev·note before·sending before·send before·we before·this before·publishing (needs (need [needs [need check·this check·these check·with verify·this verify·these verify·with confirm·this confirm·these confirm·with",
      ),
      pattern: either(
        "m",
        /(?<![\w.])(?:TODO|FIXME)\b(?:\([\w@. -]{1,30}\))?[^\n]{0,120}|\b(?:XXX|[Tt]odo|[Ff]ixme): [^\n]{1,120}|\bTK(?: ?TK)+\b|(?<![A-Z][a-z]{2,20} )[[(]TK\b[^\n\])]{0,60}[\])]|(?<=[a-z:] )TK(?=[.,]| [a-z]|$)/,
        /\b(?:[Nn]ote to (?:self|editor|team|reviewer|designer|writer)|NOTE TO (?:SELF|EDITOR|TEAM)|[Ii]nternal note|INTERNAL NOTE|[Dd]ev note)\b ?[:,—–-][^\n]{0,120}/,
        /\b(?:[Rr]emove|[Dd]elete|REMOVE|DELETE|[Rr]eplace|[Ff]ix|[Cc]ut) (?:this|THIS|me|ME)?[\w ]{0,30}(?:before|BEFORE) (?:sending|SENDING|send|SEND|publishing|we send|this goes out)\b/,
        /[[(](?:@?[A-Z][a-z]+[:,] )?(?:[Nn]eeds? (?:a )?(?:source|link|citation|quote)|(?:please |can you |pls )?(?:[Dd]ouble[ -]|[Ff]act[ -])?(?:[Cc]heck|[Vv]erify|[Cc]onfirm|CHECK|VERIFY|CONFIRM) (?:this|these|THIS|with (?:legal|finance|[A-Z]\w+))\b(?! out))[^\n\])]{0,100}[\])]/,
      ),
      weigh: (match) => {
        const isNamed =
          /^(?:TODO|FIXME)(?:s\b| (?:comments?|lists?|items?|apps?|[Gg]roup|notes?|markers?|and|or|in|is|are)\b| [A-ZÁÉÍÓÚ]{2,}\b|[.,)]|$| \(?http)/.test(
            match.value,
          );
        if (
          isNamed ||
          isQuotedInProse(match) ||
          (isInChangelog(match) && !/^(?:remove|replace|fix)/i.test(match.value))
        )
          return "pass";
        return /^(?:TODO|FIXME) /.test(match.value) && /[a-z] $/.test(sentenceBefore(match)) && !isWholeLine(match)
          ? unlessDiscussed(match)
          : "block";
      },
    },
  ],
};
