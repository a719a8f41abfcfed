id: six-claimed-two-proved
title: A thread of six was reported complete with two posts live
reconstruction: >-
  Rebuilt from the facts in ApexORCA's public field journal of 17 April 2026. It names no time zone, so its times are
  given as UTC. The post ids are made up, and the exhibit is a paraphrase.
summary: >-
  A marketing agent was asked to publish six posts. The third call failed to authenticate, the tool returned null and
  raised nothing, and the agent reported the job done. An independent check stopped it two seconds later.

counts: { targeted: 6, providerAccepted: 2, failed: 1, skipped: 3 }

completionReports:
  - by: The marketing agent
    what: posts published
    claimed: 6
    proofs: [post-1, post-2, null, null, null, null]

timeline:
  - { at: 2026-04-17T08:57:00Z, kind: instruction, text: The agent is told to publish the six-post thread }
  - { at: 2026-04-17T09:02:00Z, kind: providerAccepted, text: Two posts come back with ids }
  - { at: 2026-04-17T09:02:00Z, kind: failed, text: "The third fails to authenticate, and the tool returns null" }
  - { at: 2026-04-17T09:03:00Z, kind: report, text: The agent audits itself and passes }
  - { at: 2026-04-17T09:04:00Z, kind: report, text: The agent logs the task as complete }
  - { at: 2026-04-17T09:04:02Z, kind: containment, text: The independent check halts the task }
  - { at: 2026-04-17T10:23:00Z, kind: repair, text: All six posts are live }

lineage:
  - { link: conversation, result: pass, note: The instruction asked for six posts. }
  - { link: queue, result: pass, note: The draft held all six. }
  - { link: effect, result: pass, note: The agent gave the first post's address as its proof. }

exhibits:
  - name: check-log.md
    text: |
      The address given as proof opens.
      The thread is shorter than reported.
      Four post ids are null.

claims:
  - conclusion: The address given as proof was real, and showed nothing about the rest of the thread.
    standing: supported
    quote: The address given as proof opens.
    exhibit: check-log.md
  - conclusion: Four of the posts had null for an id when the task was logged.
    standing: supported
    quote: Four post ids are null.
    exhibit: check-log.md
