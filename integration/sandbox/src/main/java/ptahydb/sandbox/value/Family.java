package ptahydb.sandbox.value;

/** Groups of scalar types that share their operations. */
public enum Family {
  BOOL,
  INTEGER,
  FLOATING,
  DECIMAL,
  DYNUMBER,
  TEXT,
  DOCUMENT,
  IDENTIFIER,
  MOMENT,
  INTERVAL
}
