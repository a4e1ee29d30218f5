-- +ptah check name="no_empty_email" assert="SELECT COUNT(*) = 0 FROM accounts WHERE email = ''"
-- +ptah statement_timeout=10m

ALTER TABLE accounts ADD INDEX by_email GLOBAL ON (email);
