id: diagnostic-in-an-edition
title: An internal diagnostic went out in a daily edition
reconstruction: >-
  Rebuilt from the facts in Ernesta Labs' public account of 28 September 2026. The original packet is not public, and
  the exhibit is a paraphrase.
summary: >-
  Eleven days after a founder objected that an edition read like a status report, the same publisher put a worker's
  error code into the email to the waitlist. The objection had been agreed to in conversation, and nothing on the send
  path knew of it.
contractId: daily-research

edition:
  id: iez-2026-09-28-v1
  contentHash: sha256:5364239cbf101cbca847b49ecd98f2cc5355a72e8dc98c09fb25d261fc02c61f
  publishedAt: 2026-09-28T15:00:00Z
  evidenceCutoff: 2026-09-28T16:29:47.054Z
  list: waitlist
  excerpts:
    - "Worker state: INFERENCE_UNAVAILABLE"

counts: { targeted: 24, queued: 24, providerAccepted: 24, failed: 0, retried: 0, suppressed: 0 }

timeline:
  - { at: 2026-09-28T16:29:49Z, kind: queued, text: The scheduler queues one row for each of 24 subscribers }
  - { at: 2026-09-28T16:29:50Z, kind: providerAccepted, text: The provider takes the first message }
  - { at: 2026-09-28T16:30:22Z, kind: providerAccepted, text: The provider takes the last message }
  - { at: 2026-09-28T20:40:00Z, kind: containment, text: The databases are backed up }
  - { at: 2026-09-28T20:42:00Z, kind: containment, text: The service comes back with community mail switched off }

lineage:
  - link: conversation
    result: pass
    note: The founder asked for useful research, and complained after the edition of 17 September.
  - link: requirement
    result: fail
    note: The rule existed only as prose, so there was no version for an edition to be held to.
  - link: code
    output: gitCommit:33cc332ae1a227e3e25f354fc7d8576aaecefbb2
    transformer: publicSnapshotFromExperimentStatus
    result: fail
    note: It listed the worker's last error among the changes to tell readers about.
  - link: config
    result: fail
    note: It set a schedule and a transport, and said nothing about content.
  - link: runtime
    transformer: createWatchSubscriberService
    result: fail
    note: No step looked at the finished email.
  - link: queue
    result: pass
    note: The rows were made from an edition that was already saved.

exhibits:
  - name: review-notes.md
    text: |
      Before sending, the publisher checked the snapshot's age, its shape and its private fields.
      Those checks never asked what a reader would learn.
      The stores hold 24 acceptances and no delivery receipt.
      Nobody recorded the digest of the deployed image.

claims:
  - conclusion: The checks passed an email whose worth to a reader they never tested.
    standing: supported
    quote: Those checks never asked what a reader would learn.
    exhibit: review-notes.md
  - conclusion: A corrected build existed and missed the deployment.
    standing: notEstablished
    quote: Nobody recorded the digest of the deployed image.
    exhibit: review-notes.md
  - conclusion: The rule was dropped when one agent handed over to the next.
    standing: hypothesis

unknowns:
  - Whether anybody read the email, or minded.
