# Blocked: it was drafted under the first version of the contract.
id: blocked-old-contract
contract:
  id: daily-research
  digest: sha256:4cc4600433fffdd2a406402b837337d707e4687a5fb082bf8f4b6b520fd225b9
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

    ## Why it matters

    We usually ask whether an agent knows the latest facts. What reaches a customer is the job in the queue, and that was
    made from whatever was true when it was queued.

    ## Try it

    Write the version of each input on every queued job. Just before the job runs, compare those versions with the current
    ones, and plan again if any has moved.
