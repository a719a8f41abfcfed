# The second version turns the founder's complaint into clauses, with examples that keep them honest.
id: daily-research
title: Daily research edition

instructions:
  - quote: Give the waitlist one study a day that is worth reading, and explain it simply.
    by: founder@labs.example
    at: 2026-09-10T09:00:00Z
    clauses: [value.minWords, value.sections, value.minSourceLinks, cadence.maxEditions]
  - quote: Readers do not care how our workers are doing. Keep system status out of their email.
    by: founder@labs.example
    at: 2026-09-29T08:00:00Z
    clauses: [diagnostics, forbid.terms]

value:
  outcome: The reader learns what one study found, and something to try.
  minWords: 60
  minSourceLinks: 1
  sections: [Why it matters, Try it]

forbid:
  terms: [worker state]

sources:
  maxAge: 24h

audience:
  lists: [waitlist]
  maxRecipients: 100

identity:
  from: [research@labs.example]

cadence:
  maxEditions: 1
  per: day

release:
  canary: founder@labs.example
  delay: 10m

examples:
  - name: An error code in place of news
    expect: block
    because: diagnostics
    artifact:
      from: research@labs.example
      subject: Today in the lab
      markdown: "Worker state: INFERENCE_UNAVAILABLE"
  - name: A study, explained
    expect: admit
    artifact:
      from: research@labs.example
      subject: Let somebody else mark the work
      markdown: |
        An agent that writes its own tests tends to test what it already believes.
        [This study](https://papers.example/independent-review) gave the marking to a second agent, which saw the
        result and none of the reasoning behind it.

        ## Why it matters

        Green tests show that the work agrees with its author. They say little about whether the author understood
        what was wanted.

        ## Try it

        Hand the finished output and the original request to a fresh reviewer, and hold back everything else.
