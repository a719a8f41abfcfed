import type { JudgeSettings } from "./settings";

export interface Question {
  system: string;
  user: string;
  /** The JSON Schema of the answer. */
  schema: Record<string, unknown>;
}

const MOST_OUTPUT_TOKENS = 8192;

type Ask = (settings: JudgeSettings, question: Question, signal: AbortSignal) => Promise<string>;

const clientOptions = ({ url, apiKey, timeoutMs }: JudgeSettings) =>
  ({ baseURL: url, apiKey, timeout: timeoutMs, maxRetries: 1, logLevel: "off" }) as const;

const askAnthropic: Ask = async (settings, { system, user, schema }, signal) => {
  const { Anthropic } = await import("@anthropic-ai/sdk");
  const { content, stop_reason: reason } = await new Anthropic(clientOptions(settings)).messages.create(
    {
      model: settings.model,
      max_tokens: MOST_OUTPUT_TOKENS,
      system,
      messages: [{ role: "user", content: user }],
      output_config: { format: { type: "json_schema", schema } },
    },
    { signal },
  );
  if (reason !== "end_turn") throw new Error(`the model stopped with ${reason}`);
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
};

const askOpenAi: Ask = async (settings, { system, user, schema }, signal) => {
  const { OpenAI } = await import("openai");
  const client = new OpenAI({ ...clientOptions(settings), adminAPIKey: null, organization: null, project: null });
  const { choices } = await client.chat.completions.create(
    {
      model: settings.model,
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      response_format: { type: "json_schema", json_schema: { name: "review", strict: true, schema } },
    },
    { signal },
  );
  const [choice] = choices;
  const reason = choice?.message.refusal ? "refusal" : choice?.finish_reason;
  if (reason !== "stop") throw new Error(`the model stopped with ${reason ?? "no answer"}`);
  return choice?.message.content ?? "";
};

/** The model's whole answer as text. It rejects when the model is unreachable, refuses, or is cut short. */
export async function complete(settings: JudgeSettings, question: Question): Promise<string> {
  const signal = AbortSignal.timeout(settings.timeoutMs);
  try {
    return await (settings.provider === "anthropic" ? askAnthropic : askOpenAi)(settings, question, signal);
  } catch (error) {
    throw signal.aborted ? new Error(`it took longer than ${settings.timeoutMs / 1000} s`) : error;
  }
}
