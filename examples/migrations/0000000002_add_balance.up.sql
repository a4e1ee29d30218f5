-- YDB changes a schema only outside a transaction, so this file runs as two units.
-- The second commits together with its checkpoint: it applies once, whatever fails.
$welcome_credit = 100;

ALTER TABLE accounts ADD COLUMN balance Int64;

UPDATE accounts SET balance = COALESCE(balance, 0) + $welcome_credit;
