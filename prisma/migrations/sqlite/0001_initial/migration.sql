-- CreateTable
CREATE TABLE "Audience" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "generation" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "fields" TEXT NOT NULL,
    "syncedAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "AudienceMember" (
    "generation" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fields" TEXT NOT NULL,

    PRIMARY KEY ("generation", "address")
);

-- CreateTable
CREATE TABLE "LooseGeneration" (
    "generation" TEXT NOT NULL PRIMARY KEY,
    "audienceId" TEXT NOT NULL,
    "rows" INTEGER NOT NULL,
    "keepUntil" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Suppression" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "address" TEXT,
    "scope" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "seq" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "contracts" TEXT,
    "createdAt" REAL NOT NULL,
    "revokedAt" REAL
);

-- CreateTable
CREATE TABLE "Operation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "action" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "shown" TEXT NOT NULL,
    "requesterId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL,
    "usedAt" REAL
);

-- CreateTable
CREATE TABLE "Contract" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "title" TEXT NOT NULL,
    "latestVersion" INTEGER NOT NULL,
    "approvedVersion" INTEGER,
    "createdAt" REAL NOT NULL,
    "importedEmails" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "ContractVersion" (
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "document" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "proposedById" TEXT NOT NULL,
    "proposedByName" TEXT NOT NULL,
    "proposedAt" REAL NOT NULL,
    "approvedAt" REAL,
    "approvedByName" TEXT,
    "baseVersion" INTEGER,
    "declinedAt" REAL,
    "declinedByName" TEXT,
    "declineReason" TEXT,

    PRIMARY KEY ("contractId", "version")
);

-- CreateTable
CREATE TABLE "Correction" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL,
    "contractId" TEXT NOT NULL,
    "quote" TEXT NOT NULL,
    "planId" TEXT,
    "excerpt" TEXT,
    "isExcerptGeneric" BOOLEAN NOT NULL,
    "state" TEXT NOT NULL,
    "holds" BOOLEAN NOT NULL,
    "filedById" TEXT NOT NULL,
    "filedByName" TEXT NOT NULL,
    "isRelayed" BOOLEAN NOT NULL,
    "filedAt" REAL NOT NULL,
    "enforcedVersion" INTEGER,
    "closedAt" REAL,
    "closedByName" TEXT
);

-- CreateTable
CREATE TABLE "Citation" (
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "correctionId" TEXT NOT NULL,

    PRIMARY KEY ("correctionId", "contractId", "version")
);

-- CreateTable
CREATE TABLE "PastEmail" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "contractId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "sentAt" REAL
);

-- CreateTable
CREATE TABLE "Attestation" (
    "contractId" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "fact" TEXT NOT NULL,

    PRIMARY KEY ("contractId", "link")
);

-- CreateTable
CREATE TABLE "Event" (
    "receiptIndex" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "fingerprint" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "planSeq" INTEGER,
    "position" INTEGER,
    "retryAt" REAL
);

-- CreateTable
CREATE TABLE "WebhookToken" (
    "token" TEXT NOT NULL PRIMARY KEY,
    "bodyDigest" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Erasure" (
    "address" TEXT NOT NULL PRIMARY KEY,
    "id" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Incident" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "importDigest" TEXT NOT NULL,
    "planId" TEXT,
    "openedAt" REAL NOT NULL,
    "openedBy" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "packet" TEXT NOT NULL,
    "contractId" TEXT,
    "title" TEXT NOT NULL,
    "isReconstruction" BOOLEAN NOT NULL,
    "firstFailedLink" TEXT,
    "contradictions" INTEGER NOT NULL,
    "occurredAt" REAL NOT NULL,
    "judgedVersion" INTEGER
);

-- CreateTable
CREATE TABLE "IncidentReason" (
    "incidentSeq" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "occurredAt" REAL NOT NULL,

    PRIMARY KEY ("incidentSeq", "reason")
);

-- CreateTable
CREATE TABLE "FixClaim" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "complaintKind" TEXT NOT NULL,
    "complaintId" TEXT NOT NULL,
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "claimantId" TEXT NOT NULL,
    "claimantName" TEXT NOT NULL,
    "claimedAt" REAL NOT NULL,
    "observedSeq" INTEGER,
    "observedBy" TEXT,
    "observedAt" REAL
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "name" TEXT,
    "personId" TEXT,
    "issuerId" TEXT NOT NULL,
    "expiresAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "SignInTally" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "attempts" INTEGER NOT NULL,
    "resetsAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Plan" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "contractId" TEXT NOT NULL,
    "contractVersion" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "list" TEXT,
    "via" TEXT NOT NULL,
    "submitterId" TEXT NOT NULL,
    "submitterName" TEXT NOT NULL,
    "submissionDigest" TEXT NOT NULL,
    "submittedAt" REAL NOT NULL,
    "subject" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "artifactDigest" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "blockedBy" TEXT NOT NULL,
    "warnings" INTEGER NOT NULL,
    "editionKey" TEXT NOT NULL,
    "edition" INTEGER,
    "envelope" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "startAt" REAL NOT NULL,
    "notAfter" REAL NOT NULL,
    "releaseAt" REAL,
    "dueAt" REAL,
    "closedAt" REAL,
    "capability" TEXT,
    "transport" TEXT,
    "holdCause" TEXT,
    "holdDetail" TEXT,
    "stopFindings" TEXT,
    "countedAt" REAL NOT NULL,
    "reserved" INTEGER NOT NULL,
    "targeted" INTEGER NOT NULL,
    "open" INTEGER NOT NULL,
    "providerAccepted" INTEGER NOT NULL DEFAULT 0,
    "delivered" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "suppressed" INTEGER NOT NULL,
    "skipped" INTEGER NOT NULL,
    "cancelled" INTEGER NOT NULL DEFAULT 0,
    "outcomeUnknown" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "Delivery" (
    "planSeq" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "contractId" TEXT NOT NULL,
    "edition" INTEGER,
    "address" TEXT NOT NULL,
    "fields" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "countedAt" REAL NOT NULL,
    "dueAt" REAL NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "attemptedAt" REAL,
    "attemptBy" TEXT,
    "failureClass" TEXT,
    "reply" TEXT,
    "providerMessageId" TEXT,
    "uncertainSince" REAL,
    "report" TEXT,

    PRIMARY KEY ("planSeq", "position")
);

-- CreateTable
CREATE TABLE "Usage" (
    "contractId" TEXT NOT NULL,
    "startsAt" REAL NOT NULL,
    "reserved" INTEGER NOT NULL,

    PRIMARY KEY ("contractId", "startsAt")
);

-- CreateTable
CREATE TABLE "Tally" (
    "startsAt" REAL NOT NULL,
    "contractId" TEXT NOT NULL,
    "clause" TEXT NOT NULL,
    "plans" INTEGER NOT NULL,

    PRIMARY KEY ("startsAt", "contractId", "clause")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "index" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" REAL NOT NULL,
    "kind" TEXT NOT NULL,
    "contractId" TEXT,
    "planId" TEXT,
    "subjectId" TEXT,
    "line" TEXT NOT NULL,
    "leafHash" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Record" (
    "receiptIndex" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "salt" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "address" TEXT,

    PRIMARY KEY ("receiptIndex", "position")
);

-- CreateTable
CREATE TABLE "Subtree" (
    "level" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("level", "position")
);

-- CreateTable
CREATE TABLE "Review" (
    "planSeq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "outcome" TEXT NOT NULL,
    "reviewerName" TEXT NOT NULL,
    "reviewedAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Broker" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "aliveAt" REAL NOT NULL,
    "attempts" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Pause" (
    "scope" TEXT NOT NULL PRIMARY KEY,
    "byName" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "requestDigest" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "settings" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "cursor" INTEGER NOT NULL,
    "dueAt" REAL NOT NULL,
    "turn" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL,
    "lastError" TEXT,
    "lastTakenAt" REAL,
    "warnedAt" TEXT NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Suppression_seq_key" ON "Suppression"("seq");

-- CreateIndex
CREATE INDEX "Suppression_address_idx" ON "Suppression"("address");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Operation_expiresAt_idx" ON "Operation"("expiresAt");

-- CreateIndex
CREATE INDEX "ContractVersion_state_idx" ON "ContractVersion"("state");

-- CreateIndex
CREATE INDEX "ContractVersion_contractId_state_idx" ON "ContractVersion"("contractId", "state");

-- CreateIndex
CREATE INDEX "ContractVersion_contractId_approvedAt_idx" ON "ContractVersion"("contractId", "approvedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Correction_seq_key" ON "Correction"("seq");

-- CreateIndex
CREATE INDEX "Correction_contractId_state_seq_idx" ON "Correction"("contractId", "state", "seq");

-- CreateIndex
CREATE INDEX "Correction_contractId_seq_idx" ON "Correction"("contractId", "seq");

-- CreateIndex
CREATE INDEX "Correction_state_seq_idx" ON "Correction"("state", "seq");

-- CreateIndex
CREATE INDEX "PastEmail_contractId_seq_idx" ON "PastEmail"("contractId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "PastEmail_contractId_digest_key" ON "PastEmail"("contractId", "digest");

-- CreateIndex
CREATE UNIQUE INDEX "Event_fingerprint_key" ON "Event"("fingerprint");

-- CreateIndex
CREATE INDEX "Event_planSeq_position_receiptIndex_idx" ON "Event"("planSeq", "position", "receiptIndex");

-- CreateIndex
CREATE INDEX "Event_retryAt_idx" ON "Event"("retryAt");

-- CreateIndex
CREATE INDEX "WebhookToken_expiresAt_idx" ON "WebhookToken"("expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Incident_id_key" ON "Incident"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Incident_importDigest_key" ON "Incident"("importDigest");

-- CreateIndex
CREATE INDEX "Incident_contractId_seq_idx" ON "Incident"("contractId", "seq");

-- CreateIndex
CREATE INDEX "IncidentReason_reason_occurredAt_idx" ON "IncidentReason"("reason", "occurredAt");

-- CreateIndex
CREATE UNIQUE INDEX "FixClaim_id_key" ON "FixClaim"("id");

-- CreateIndex
CREATE INDEX "FixClaim_contractId_seq_idx" ON "FixClaim"("contractId", "seq");

-- CreateIndex
CREATE INDEX "FixClaim_complaintId_seq_idx" ON "FixClaim"("complaintId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Person_email_key" ON "Person"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Credential_userId_idx" ON "Credential"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "SignInLink_hash_key" ON "SignInLink"("hash");

-- CreateIndex
CREATE INDEX "SignInTally_resetsAt_idx" ON "SignInTally"("resetsAt");

-- CreateIndex
CREATE UNIQUE INDEX "Plan_id_key" ON "Plan"("id");

-- CreateIndex
CREATE INDEX "Plan_state_seq_idx" ON "Plan"("state", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_seq_idx" ON "Plan"("contractId", "seq");

-- CreateIndex
CREATE INDEX "Plan_submitterId_seq_idx" ON "Plan"("submitterId", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_state_seq_idx" ON "Plan"("contractId", "state", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_state_countedAt_idx" ON "Plan"("contractId", "state", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_contractId_editionKey_countedAt_idx" ON "Plan"("contractId", "editionKey", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_contractId_countedAt_idx" ON "Plan"("contractId", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_countedAt_idx" ON "Plan"("countedAt");

-- CreateIndex
CREATE INDEX "Plan_edition_idx" ON "Plan"("edition");

-- CreateIndex
CREATE INDEX "Plan_dueAt_idx" ON "Plan"("dueAt");

-- CreateIndex
CREATE INDEX "Delivery_planSeq_state_dueAt_position_idx" ON "Delivery"("planSeq", "state", "dueAt", "position");

-- CreateIndex
CREATE INDEX "Delivery_address_countedAt_idx" ON "Delivery"("address", "countedAt");

-- CreateIndex
CREATE INDEX "Usage_startsAt_idx" ON "Usage"("startsAt");

-- CreateIndex
CREATE INDEX "Receipt_kind_index_idx" ON "Receipt"("kind", "index");

-- CreateIndex
CREATE INDEX "Receipt_contractId_index_idx" ON "Receipt"("contractId", "index");

-- CreateIndex
CREATE INDEX "Receipt_planId_index_idx" ON "Receipt"("planId", "index");

-- CreateIndex
CREATE INDEX "Receipt_at_idx" ON "Receipt"("at");

-- CreateIndex
CREATE INDEX "IdempotencyKey_at_idx" ON "IdempotencyKey"("at");
-- The last line of defence against mailing anybody twice in one edition.
CREATE UNIQUE INDEX "Delivery_live_key" ON "Delivery"("edition", "address")
  WHERE "state" NOT IN ('failed', 'suppressed', 'skipped', 'cancelled');

CREATE VIRTUAL TABLE "PlanText" USING fts5(words, content='', contentless_delete=1, detail=none);

CREATE VIRTUAL TABLE "ReceiptText" USING fts5(words, content='', contentless_delete=1, detail=none);
