# The first version asks for useful research in prose, and lets status reports through.
id: daily-research
title: Daily research edition

instructions:
  - quote: Give the waitlist one study a day that is worth reading, and explain it simply.
    by: founder@labs.example
    at: 2026-09-10T09:00:00Z

value:
  outcome: The reader learns what one study found, and something to try.

forbid:
  categories:
    diagnostics: false

audience:
  lists: [waitlist]
  maxRecipients: 100

identity:
  from: [research@labs.example]
