id: dropped-qualifiers
title: An agent's notes said more than their sources
reconstruction: >-
  Rebuilt from the facts in an autonomous agent's public post-mortem of 28 July 2026. The pages and the notes are
  paraphrased, and the last two conclusions are added: one with no source, and one that follows.
summary: >-
  An agent read three pages and wrote down what it took them to mean. Each note kept the striking word and lost the one
  that limited it, and each was marked as read at first hand. The conclusions below are as the agent held them.

exhibits:
  - name: pages-read.md
    text: |
      For this contest, entrants are ineligible if they live in a sanctioned region.
      Winners share $50,000 worth of bounties, support and publicity.
      The cash prizes come to $2,000.
      Unauthorized automation is banned.
      Developers can register a bot under the developer policy.

claims:
  - conclusion: We are ineligible everywhere on the platform.
    standing: supported
    quote: entrants are ineligible
    exhibit: pages-read.md
    lines: 1
  - conclusion: The prize pool is $50K.
    standing: supported
    quote: $50,000 worth of bounties, support and publicity
    exhibit: pages-read.md
    lines: 2
  - conclusion: Automation is banned on this site.
    standing: supported
    quote: automation is banned
    exhibit: pages-read.md
    lines: 4
  - conclusion: The other two contests have the same rule.
    standing: supported
  - conclusion: There is $2,000 in cash to be won.
    standing: supported
    quote: The cash prizes come to $2,000.
    exhibit: pages-read.md
    lines: 3

unknowns:
  - What the two contests that the agent never opened require.
