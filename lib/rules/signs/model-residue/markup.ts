import { lineAfter, lineBefore } from "@/lib/rules/scan/context";
import { isDiscussed, unlessDiscussed, unlessQuoted } from "@/lib/rules/scan/mention";
import { alwaysWarn, anyOf, either, list, type Sign } from "@/lib/rules/scan/sign";

const TAGS = list(`
  think thinking thought thoughts reasoning reflection scratchpad analysis inner_monologue internal plan answer final_answer final response result
  tool_call tool_calls tool_use tool_result tool_response tool_code tool_output function_call function_calls function_results function invoke parameter
  system system_prompt system-reminder instructions assistant user human search_results search_quality_reflection context document
  start_of_turn end_of_turn bos eos pad unk email email_body email_draft draft newsletter subject output artifact antThinking antArtifact
`);

const CALL_KEYS = list(`
  tool_calls tool_call_id tool_use_id tool_name tool_input function_call functionCall action_input finish_reason finishReason stop_reason
  prompt_tokens completion_tokens input_tokens output_tokens reasoning_content safetyRatings additional_kwargs response_metadata
`);

export const MARKUP: Sign[] = [
  {
    id: "control-token",
    name: "a model's control token",
    examples: { leak: "See you soon.<|im_end|>", lookalike: 'Each turn ends with "<|im_end|>" in this format.' },
    pattern:
      /<\|[\w▁ :.-]{1,40}\|>|◁\/?think▷|\[\/?(?:INST|THINK|TOOL_(?:CALLS?|RESULTS?|REQUEST|USE)|END_TOOL_\w+|AVAILABLE_TOOLS|SYSTEM_PROMPT|gMASK)\]|<<\/?SYS>>|<\/s>/,
    weigh: unlessQuoted,
  },
  {
    id: "reasoning-tag",
    name: "a model's reasoning or tool tag",
    examples: {
      leak: "<think>Keep it short.</think>",
      lookalike: "These models reason between <think> and </think> tags.",
    },
    pattern: new RegExp(
      String.raw`(?<!\w)<(?:\w{1,10}:)?${anyOf(TAGS)}(?:[ =][\w="' .:-]{1,120})?>|<\/(?:\w{1,10}:)?${anyOf(TAGS)}>|<\/?grok[:-][^>\n]{1,200}>|^<\/content>$`,
      "im",
    ),
    weigh: (match) => {
      const isNamed =
        /^(?: ?(?:and|or|to|\/|\.{3}|…)? ?<\/\w+>)?[ -](?:tags?|blocks?|elements?|tokens?|sections?)\b/.test(
          lineAfter(match),
        );
      const isBlank =
        /^<(?:email|user|subject|plan|function|parameter|document|context|output|result)(?: [\w ]+)?>$/i.test(
          match.value,
        ) && lineBefore(match).trim() !== "";
      const isSketched =
        /^ ?(?:\.{3}|…) ?<\//.test(lineAfter(match)) || /\w <\w+> ?(?:\.{3}|…) ?$/.test(lineBefore(match));
      const isInSentence = /[a-z] $/.test(lineBefore(match)) && /^(?:,? [a-z]|[.;:](?: |$))/.test(lineAfter(match));
      return isNamed || isInSentence || isSketched || isBlank ? "pass" : unlessQuoted(match);
    },
  },
  {
    id: "citation-marker",
    name: "a model's citation marker",
    examples: { leak: "Sales rose.【4:0†source】", lookalike: "Sales rose [4]." },
    within: "both",
    pattern: either(
      "",
      /\ue200[^\ue201\n]{0,200}\ue201?|(?:(?:file)?cite\W?)?turn\d{1,3}(?:search|news|view|file|image|fetch|academia|product|forecast)\d+/,
      /[【[][^【】[\]\n]{0,20}†[^【】[\]\n]{0,100}[】\]]|:?contentReference\[[^\]\n]{1,40}\](?:\{[^}\n]{1,20}\})?|\[?\boai(?:cite|_citation)\b[^\s\]]{0,40}\]?/,
      /\[cite(?:_start|_end|: ?[\d, -]{1,40})\]|\[(?:citation|web|attached_file|source_id|ref_id): ?\d{1,3}\]|\[doc\d{1,2}\]|\[\^\d{1,2}\^\]|\(start_span\)|<cite index=[^>\n]{1,40}>|\bsandbox:\/mnt\/\S+|:::writing\b/,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "assistant-link",
    name: "a link copied from a chat assistant",
    examples: {
      leak: "https://news.example/a?utm_source=chatgpt.com",
      lookalike: "https://news.example/a?utm_source=letter",
    },
    within: "urls",
    pattern: /utm_source=(?:chatgpt\.com|openai|perplexity|copilot\.com)/,
    weigh: alwaysWarn,
  },
  {
    id: "tool-call",
    name: "a model's tool call or raw reply",
    examples: { leak: '{"role": "assistant", "content": "Hi"}', lookalike: "Her new role: assistant to the editor." },
    pattern: either(
      "",
      String.raw`\b${anyOf(CALL_KEYS)}["']? ?[:=][^\n]*`,
      /["']role["'] ?: ?["'](?:assistant|system|user|tool|model)["'][^\n]*/,
      /["'](?:name|tool|action|function)["'] ?: ?["'][\w. -]{1,60}["'],\s{0,8}["'](?:arguments|parameters|input|args)["'] ?:[^\n]*/,
      /\{ ?["']tool["'] ?: ?["']\w{1,60}["'][^\n]*|["']type["'] ?: ?["'](?:tool_use|tool_result|function|output_text|text|thinking)["'][^\n]*|"choices" ?: ?\[[^\n]*/,
      /\{\s{0,8}["']subject["'] ?: ?["'][^\n]{0,200}["'],\s{0,8}["'](?:body|html|text|content|preheader)\w{0,10}["'] ?:/,
      /\bto=functions\.\w+|\bfunctions\.\w+(?::\d|\(\{)|\bdefault_api\.\w+\(|\b(?:AIMessage|TextBlock|ToolUseBlock|ChatCompletion\w{0,20})\([^\n]*|\b(?:chatcmpl-|toolu_)\w{6,}/,
    ),
    weigh: (match) => (/^\w+_tokens/.test(match.value) && isDiscussed(match) ? "pass" : unlessQuoted(match)),
  },
  {
    id: "transcript",
    name: "a model's working",
    examples: { leak: "Thought: I should search first.", lookalike: "Thought: small teams ship sooner." },
    pattern: either(
      "m",
      /^(?:Thought: (?:I|The user|Do I|Let|Now|To|We need)\b|Action Input:|Final Answer:|(?:Assistant|ASSISTANT|assistant|Human|ChatGPT said|Claude said):(?: (?![A-Z][a-z]+ [A-Z][a-z]+(?:$|,))|$))[^\n]*/,
      /^(?:User|USER|System|SYSTEM): [^\n]{1,400}\n(?:Assistant|ASSISTANT|AI|User):|^Action: [a-z]+_\w+|^\[?assistant\]?$|^Final answer:$|^Observation: (?:[[{]|\d+ results?|No results)/,
      /^(?:print\()?(?:\w{1,30}\.)?(?:\w{0,20}_)?(?:search|browse|fetch|get|send|lookup|read|run)(?:_\w{1,30})?\(\w{1,20}=["'][^\n]{0,300}\)$/,
      /^#{2,3} (?:Instruction|Response|Assistant|Human|System|Input):|\bassistantfinal|^analysis(?=We|The user)/,
      /^(?:Thought|Reasoned) for (?:\d+|a (?:few|couple of)) ?(?:s|m|seconds?)\b|^Thinking(?:\.\.\.|…| Process:)$|\.\.\.done thinking\./,
      /(?:^|\[)(?:Calling|Using|Invoking|Running) (?:tool|function):? `?\w+_\w[^\n]*|(?:^|\[)Tool (?:call|result|output|use):[^\n]*|Entering new \w+ chain/,
    ),
    weigh: unlessDiscussed,
  },
  {
    id: "answer-fence",
    name: "the code fence around a model's answer",
    examples: { leak: "```html", lookalike: "Save the page as html." },
    pattern: /^```(?:html|markdown|md|json|text|plaintext|email|tool_code|tool_call|xml)\b/m,
  },
];
