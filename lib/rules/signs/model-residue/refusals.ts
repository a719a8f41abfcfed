import { restOfSentence } from "@/lib/rules/scan/context";
import { unlessQuoted } from "@/lib/rules/scan/mention";
import { barred, either, phrases, wording, type Sign } from "@/lib/rules/scan/sign";

const CANNOT =
  "(?:I (?:can't|cannot|can not|won't|will not|must decline to|am (?:unable|not able) to)|I'm (?:unable|not able|not going) to|I won't be able to)";

const REFUSALS_ABROAD = `
  als KI kann ich|als KI habe ich|dabei kann ich nicht helfen|dabei kann ich leider nicht helfen|ich kann dabei nicht helfen|kann diese Anfrage nicht|ich kann keine Inhalte
  je ne peux pas vous aider avec|je ne peux pas répondre à cette demande|je ne peux pas accéder à Internet|je ne peux pas générer
  como inteligencia artificial, no|como IA, no|no puedo ayudar con eso|no puedo generar|no puedo ayudarte con eso|no puedo ayudar con esa|no puedo ayudarte con esa|no puedo cumplir con esa
  não posso ajudar com isso|não posso ajudar com essa|non posso aiutarti con
  как искусственный интеллект, я|я не могу помочь с этим|я не могу выполнить этот запрос
  そのリクエストにはお応えできません|我无法协助|我无法满足|我无法提供|我无法完成|我不能协助|我无法生成
`;

const ROLES_ABROAD = `
  als KI-Sprachmodell|als KI-Modell|als Sprachmodell|als KI-Assistent
  en tant qu'IA|en tant que modèle de langage|en tant qu'intelligence artificielle|en tant qu'assistant IA
  como modelo de lenguaje|como un modelo de lenguaje|como modelo de IA
  como modelo de linguagem|como um modelo de linguagem|como uma IA,|come modello linguistico|in quanto modello linguistico|in quanto IA
  als AI-taalmodel|als taalmodel|jako model językowy|bir yapay zeka dil modeli olarak|sebagai model bahasa|как языковая модель
  AI言語モデルとして|言語モデルとして|AIアシスタントとして|作为一个AI|作为AI语言模型|作为一个人工智能|作为人工智能|作为一个语言模型|作为AI助手|AI 언어 모델로서
`;

/** News says "as a language model" of other things, so the sentence must go on in the first person. */
const FIRST_PERSON = either(
  "iu",
  /(?<!\p{L})(?:ich|mir|meine?|je|j'|mes|puedo|tengo|soy|mis?|posso|tenho|sou|ho|ik|mogę|mam|jestem|saya|я|меня|могу)(?:(?<=')|(?!\p{L}))/u,
  /(?:m[ae]m|yorum|benim)\b|我(?![们們国國])|私|ません|저는|없습니다/,
);

export const REFUSALS: Sign[] = [
  {
    id: "self-description",
    name: "a model speaking of itself",
    examples: {
      leak: "As an AI language model, I have no view.",
      lookalike: 'Why do chatbots say "as an AI language model"?',
    },
    pattern: wording(
      /\bas an? (?:AI|artificial intelligence|(?:virtual |digital )?assistant(?=, I (?:can|do)(?:not|'t|n't| not))|(?:AI |large |text-based )?language model|AI (?:assistant|model|system|chatbot))(?: (?:developed|trained|created|made) by \w+)?,? (?:I|my)\b/,
      /\bas an AI language model\b|\bI(?:'m| am) (?:just |only )?an? (?:(?:AI |large )?language model|AI(?: model)?(?=[,.]| and\b| so\b)|text-based AI)/,
      /\bI(?:'m| am) (?:ChatGPT|Claude|Gemini|Grok|Qwen|Llama|DeepSeek), (?:an? (?:AI|large|helpful)|(?:made|created|built|trained|developed) by)/,
      /\bmy (?:knowledge|training(?: data)?) cut-?off|\b(?:as of|since|after|beyond) my (?:last|latest|most recent) (?:knowledge |training )(?:update|data)|\bas of my last update\b|\bmy (?:training data|knowledge) (?:only )?(?:goes|extends|ends|is limited|was last|runs|is current)|\bbased on my training data/,
      /\bI (?:don't|do not|can't|cannot) (?:have (?:the ability to |access to )?|access |provide )(?:real-time|live (?:data|web)|browsing|the internet|internet access|browse|personal opinions|external (?:links|websites|URLs|content)|access (?:the internet|external|real-time))/,
      String.raw`\b${CANNOT} (?:browse|(?:provide|access) (?:real-time|live)|(?:open|access|visit|follow|click(?: on)?) (?:external|the internet|links|URLs|websites|web pages))`,
      /\bmy training data (?:does(?: not|n't)|only|may not)\b|\b(?:after|beyond|since) my (?:training )?cut-?off\b|\bas a text-based (?:AI|model|assistant)\b/,
      /\b(?:goes|go|is|would go) against my (?:programming|guidelines|instructions)/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "refusal",
    name: "a model's refusal",
    examples: { leak: "I can't assist with that request.", lookalike: "I can't make it on Friday." },
    pattern: wording(
      String.raw`\b${CANNOT} (?:help|assist)(?: you)? with (?:that|this)(?: request| task)?(?=[.!]|$|, (?:as|because) it)`,
      String.raw`\b${CANNOT} (?:fulfil+|comply with|complete|process|continue with|proceed with|(?:help|assist) with) (?:that|this|your) (?:specific |particular )?(?:request|prompt|task)(?! (?:until|without|yet|for a refund))`,
      String.raw`\b${CANNOT} (?:help (?:you )?(?:with )?|assist (?:you )?(?:with|in) )?(?:generat|creat|writ|produc|draft|provid|summari[sz]|compos)(?:e|ing)? (?:[\w-]+ ){0,3}(?:content|emails?|newsletters?|copy|text|messages?|summary|response|material|articles?|(?:medical|legal|financial) advice)\b`,
      String.raw`\b(?:I'm sorry|I am sorry|I apologi[sz]e|sorry), (?:but )?${CANNOT} (?:(?:help|assist|comply|continue)(?=[.!]| with (?:that|this|requests))|provide (?:that|information|assistance)|generate|create|write|fulfil+|produce|do that\.|identify (?:real )?people|(?:see|view|access|open|read) (?:images|(?:the|that|this) (?:image|link|URL|article|page|content|website|provided)))`,
      /\bI must decline (?:this|that|your) request\b|\bI (?:don't|do not) have the (?:ability|capability) to (?:send e-?mails|browse|access (?:the internet|external|real-time)|generate images|open links)/,
      /\bI (?:can't|cannot|couldn't|could not) verify [^\n.]{0,80}before (?:sending|publishing)/,
      /\bI(?:'m not| don't feel| do not feel) comfortable (?:writing|generating|creating|drafting|producing)/,
      /\b(?:violates?|against) (?:OpenAI|Anthropic|my)(?:'s)? (?:use case |usage |content )?polic(?:y|ies)/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "refusal-abroad",
    name: "a model speaking of itself",
    examples: { leak: "Dabei kann ich nicht helfen.", lookalike: "Dabei kann ich gern helfen." },
    pattern: phrases(barred(REFUSALS_ABROAD)),
    weigh: unlessQuoted,
  },
  {
    id: "self-description-abroad",
    name: "a model speaking of itself",
    examples: { leak: "Als KI-Sprachmodell habe ich keine Meinung.", lookalike: "Es dient als Sprachmodell." },
    pattern: phrases(barred(ROLES_ABROAD)),
    weigh: (match) => (FIRST_PERSON.test(restOfSentence(match)) ? unlessQuoted(match) : "pass"),
  },
];
