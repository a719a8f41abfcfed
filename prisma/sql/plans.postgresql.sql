CREATE TABLE "PlanText" ("rowid" INTEGER PRIMARY KEY, "words" tsvector NOT NULL);
CREATE INDEX "PlanText_words_idx" ON "PlanText" USING GIN ("words");
