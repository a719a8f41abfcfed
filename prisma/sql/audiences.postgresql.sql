-- Addresses are paged and searched by range, which needs the byte order that SQLite uses.
ALTER TABLE "AudienceMember" ALTER COLUMN "address" TYPE TEXT COLLATE "C";
ALTER TABLE "MemberBlock" ALTER COLUMN "after" TYPE TEXT COLLATE "C";
ALTER TABLE "Suppression" ALTER COLUMN "address" TYPE TEXT COLLATE "C";
