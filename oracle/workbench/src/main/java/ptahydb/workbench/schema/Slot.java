package ptahydb.workbench.schema;

import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonSubjectCoverage;

/** Where one value of a model lives: an object, or a facet of its owner. */
public record Slot(String kind, Key subject) {

  public Slot(String kind, ComparisonIdentity subject) {
    this(kind, Key.of(subject));
  }

  public static Slot of(ComparisonRecord record) {
    return new Slot(record.getKind(), record.getSubject());
  }

  public static Slot of(ComparisonSubjectCoverage claim) {
    return new Slot(claim.getKind(), claim.getSubject());
  }

  public boolean isObject() {
    return kind.equals(subject.kind());
  }

  @Override
  public String toString() {
    return isObject()
        ? subject.toString()
        : kind.substring(kind.lastIndexOf('/') + 1) + " of " + subject;
  }
}
