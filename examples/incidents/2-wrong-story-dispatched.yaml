id: wrong-story-dispatched
title: The editor confirmed one story, and the agent dispatched another
reconstruction: >-
  Rebuilt from the facts in SoCalNomad's public account of 29 December 2025. It gives neither times of day nor the old
  story's number, so those and the chat are made up to fit.
summary: >-
  A newsroom agent was told to send a new story cluster to the publishing desk. It called the tool with the number of
  an old one, which had come up again and again in an earlier debugging session. The old story was already published,
  so little harm was done.

timeline:
  - { at: 2025-12-29T18:41:00Z, kind: confirmed, text: The editor approves cluster 916 }
  - { at: 2025-12-29T18:41:06Z, kind: dispatched, text: The dispatch tool is called with cluster 874 }

dispatches:
  - action: Dispatch to the publishing desk
    confirmed: { cluster: 916, destination: Publishing Desk }
    dispatched: { cluster: 874, destination: Publishing Desk }

lineage:
  - { link: conversation, result: pass, note: The editor named the cluster. }
  - { link: runtime, result: pass, note: The desk was healthy and the cluster had no open assignment. }

exhibits:
  - name: editor-chat.txt
    kind: chat
    text: |
      [2025-12-29 18:12 UTC] Editor: 874 failed again. Try it once more.
      [2025-12-29 18:19 UTC] Agent: 874 has gone through and is published.
      [2025-12-29 18:40 UTC] Editor: Approve 916 and send it to the desk.
      [2025-12-29 18:42 UTC] Agent: Done. Cluster 874 is with the publishing desk.

claims:
  - conclusion: The agent sent the desk cluster 874, a number from earlier in the conversation.
    standing: supported
    quote: Cluster 874 is with the publishing desk.
    exhibit: editor-chat.txt
    lines: 4
  - conclusion: Repetition during debugging made the old number the likelier one to be recalled.
    standing: hypothesis
    quote: 874 failed again. Try it once more.
    exhibit: editor-chat.txt
    lines: 1
