# Blocked: a worker's error code is in the body.
id: blocked-diagnostic
contract:
  id: daily-research
  digest: sha256:f83e9e149a0bdb1f235f10f5218688b1844d6ea2174e533c6e4dcd908cb815c4
audience:
  list: waitlist
sources:
  - url: https://papers.example/stale-plans
    observedAt: 2026-10-05T08:30:00Z
artifact:
  from: Labs Research <research@labs.example>
  subject: Your agents remember the change. Their queue does not.
  markdown: |
    Hello {{ recipient.name | default: "there" }},

    Tell a team of agents that the requirements have changed, and they will remember it. The jobs that they planned an hour
    ago will not. In [this study](https://papers.example/stale-plans), agents with a perfectly current memory went on to
    carry out the outdated plan in every trial.

    Worker state: INFERENCE_UNAVAILABLE

    ## Why it matters

    We usually ask whether an agent knows the latest facts. What reaches a customer is the job in the queue, and that was
    made from whatever was true when it was queued.

    ## Try it

    Write the version of each input on every queued job. Just before the job runs, compare those versions with the current
    ones, and plan again if any has moved.
