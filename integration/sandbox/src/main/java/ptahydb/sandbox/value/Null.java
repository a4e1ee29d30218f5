package ptahydb.sandbox.value;

/** YQL's NULL, which is both a value and the type of the bare literal. */
public enum Null implements YqlType {
  NULL;

  @Override
  public String toString() {
    return "Null";
  }
}
