import { expect, test } from "vitest";
import { draftOf } from "@/lib/checks/testing/judge";

/** What the rules block with no help from the reader. */
async function blocked(text: string): Promise<string[]> {
  const { scan } = await draftOf({ text: `Hi Ana,\n\n${text}\n\nKind regards,\nBen` });
  return scan.hits.filter(({ weight }) => weight === "block").map(({ name }) => name);
}

test.each([
  "Everything between <think> and </think> is billed as output.",
  "The template now always opens with <think>, so parsers need an update.",
  "Between 9:00 and 9:40 UTC, requests to our API returned HTTP 503.",
  "Your webhook returned HTTP 500 on our last five attempts, so we have paused it.",
  "The protocol revives HTTP 402 Payment Required for payments between agents.",
  "The tool joins your machines behind one localhost:9000/v1 endpoint.",
  "It serves its API at http://localhost:11434 once it is installed.",
  "Killed: the merger that never was",
  "Reason: INSUFFICIENT_FUNDS",
  "Your transfer failed. Reason: invalid_account_number",
  "Your backup failed last night. Reason: connection timed out.",
  "Payment status: PAST_DUE",
  "Our checkout was down (HTTP 503) for about an hour on Monday.",
  "Pass --schema <name> to narrow it, and replace {BRANCH} with yours.",
  "Error: disk not found, and how to fix it",
  "NO_COLOR support landed in the command line this week.",
  "TRACE: Tracking Rivers Across Changing Estuaries",
  "The court warned that a statute with undefined technical language leaves too much to the agencies that enforce it.",
  "The fix came in [garden/beans#412] on Monday.",
  "We introduce \\textit{$Q$-pruning}, a cheaper search.",
  "Der Kurs fiel auf 58k $, dann stieg er.",
  "Ganaron pese a todo: el equipo nunca se rindió.",
  'Write `&amp;` for the sign, and `<a href="/x">` for a link.',
  "Sorry, your summary could not be generated, so we have refunded the credit.",
  "您的订单支付失败，请更新付款方式。",
  "No se pudo procesar el pago.",
  "测试：先让模型写一个小程序。",
  "1Password的AI支出管理在2026年上线。",
  "模型偶尔会漏掉括号，导致解析失败。",
  "Ce produit est temporairement indisponible.",
  "它作为一个AI助手，可以替用户整理账单。",
  "国内最大の言語モデルとして注目を集めている。",
  "Das Werkzeug dient als KI-Assistent für Gärtner.",
  "两种引擎对NULL值的处理并不相同。",
  "이 함수는 실패하면 null 을 돌려준다.",
  "HTTP 402 状态码终于有了用处。",
  "【Garden Customer】注文の受付時間を自動で切り替えてみた",
  "Ranked by spread (p_up - p_down)",
  "The talk covers three things: OOMKilled pods, slow disks and noisy neighbours.",
  "Call the first event E_AB, and the second its complement.",
  "Take the sets {A1,A2,...,An} in turn.",
  "O aplicativo guarda TODO o seu histórico de compras.",
  "Erro 2: Não revisar o texto antes de enviar, mesmo quando o prazo parece curto demais.",
])("prose that only resembles a leak is left alone: %s", async (text) => {
  expect(await blocked(text)).toEqual([]);
});

const STAND_IN = "a notice in place of content";
const SET_UP = "a set-up instruction for whoever runs the program";
const MOJIBAKE = "text in the wrong character set";

test.each([
  ["Takeaway: No transcript available.", STAND_IN],
  ["⚠️ Price feed unavailable", STAND_IN],
  ["（翻译失败）", STAND_IN],
  ["摘要：暂无摘要", STAND_IN],
  ["汇率：行情接口不可用", STAND_IN],
  ["好的，这是根据材料整理的园艺日报：", "a model's words to its operator"],
  ["好的，这是为您整理的《Garden Weekly 园艺与种子行业动态日报》。", "a model's words to its operator"],
  ["要約の生成に失敗しました。", STAND_IN],
  ["뉴스를 불러오지 못했습니다.", STAND_IN],
  ["No se pudo generar el resumen.", STAND_IN],
  ["Não foi possível gerar o resumo.", STAND_IN],
  ["Résumé indisponible.", STAND_IN],
  ["Не удалось сгенерировать сводку.", STAND_IN],
  ["No tickers configured. Add them to watchlist.yaml first.", SET_UP],
  ["GARDEN_API_KEY not set, so headlines only.", SET_UP],
  ["Two of the feeds that make this section failed with HTTP 429 this morning.", "an HTTP error"],
  ["MÃ¼nchen liegt im SÃ¼den.", MOJIBAKE],
  ["La informaciÃ³n llega hoy.", MOJIBAKE],
  ["ä»Šæ—¥æ–°é—»", MOJIBAKE],
  ["作为一个AI助手，我没有个人观点。", "a model speaking of itself"],
  ["Como modelo de lenguaje, no tengo opiniones.", "a model speaking of itself"],
  ["【Customer Name】様、いつもご利用ありがとうございます。", "a blank that was never filled in"],
  ["Erro: arquivo não encontrado.", "a raw error"],
  ["Weather: getaddrinfo ENOTFOUND api.weather.example", "an error code"],
  ["connect ECONNREFUSED localhost", "an error code"],
  ["read ECONNRESET upstream", "an error code"],
  ["Just a moment...", "a raw error message"],
  ["Smith &amp; Sons raised prices.", "an escape that was never decoded"],
  ['Rates held. <img src="https://news.example/a.png"> Oil fell.', "HTML shown as text"],
  ["Your report is running at http://localhost:3000", "a host on a private network"],
])("%s is blocked", async (text, name) => {
  expect(await blocked(text)).toContain(name);
});

test("a text part is read wherever it says more than the HTML", async () => {
  const html = '<ul><li>See <a href="https://labs.example/a">your order</a></li><li>You have new points</li></ul>';
  const hitsWith = async (text: string) => (await draftOf({ html, text })).scan.hits.map(({ name }) => name);
  expect(await hitsWith("- See your order (https://labs.example/a)\n- You have new points")).toEqual([]);
  expect(await hitsWith("- See your order (https://labs.example/undefined)\n- You have new points")).not.toEqual([]);
  expect(await hitsWith("- See your order (https://labs.example/a)\n- You have  new points")).not.toEqual([]);
});

test.each([
  [`const KEY='sb_publishable_${"q7Zk2".repeat(5)}'`, false],
  [`token: phc_${"q7Zk2".repeat(5)}`, false],
  [`const KEY='sb_secret_${"q7Zk2".repeat(5)}'`, true],
  ["パスワード：()を含む入力がOAuth2の画面で拒否される問題を修正した", false],
  ["密码：请在App的2FA页面中重新设置", false],
  ["The hash is set by password.argon2id in the settings.", false],
  ["We moved from checkPasswordHashing2 to the readpassword v7-beta crate.", false],
  ["Sign in with password Xk29!mvq7 today.", true],
  ["ENV DB_PASSWORD Xk29!mvq7", true],
  ['Use adminPassword "Xk29!mvq7" there.', true],
  ["密码：Xk29!mvq7请妥善保管", true],
])("%s is a secret: %s", async (text, isSecret) => {
  expect((await blocked(text)).some((name) => /credential|key or token/.test(name))).toBe(isSecret);
});
