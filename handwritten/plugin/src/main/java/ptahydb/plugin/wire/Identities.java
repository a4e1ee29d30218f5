package ptahydb.plugin.wire;

import ptahydb.generated.Identity;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.Reference;

/** The host's two ways to name a subject. YDB's names are exact, so none is ever normalized. */
public final class Identities {
  private Identities() {}

  /** A read names its database; a source passes an empty one. */
  public static Reference reference(Subject subject, String database) {
    var reference =
        Reference.newBuilder()
            .setEngine(Identity.ENGINE)
            .setDatabase(database)
            .setKind(subject.kind())
            .setSchema(subject.path().directory());
    return subject.isPart()
        ? reference.addPath(subject.path().name()).setName(subject.part()).build()
        : reference.setName(subject.path().name()).build();
  }

  public static Subject subject(Reference reference) {
    if (!reference.getEngine().equals(Identity.ENGINE)
        || !reference.getCatalog().isEmpty()
        || reference.getOverloadCount() > 0
        || reference.getPathCount() > 1) {
      throw foreign(reference.getName());
    }
    String parent = reference.getPathCount() == 0 ? "" : reference.getPath(0);
    return subject(reference.getKind(), reference.getSchema(), parent, reference.getName());
  }

  public static ComparisonIdentity identity(Subject subject) {
    return ComparisonIdentity.newBuilder()
        .setKind(subject.kind())
        .setDatabase(part(""))
        .setCatalog(part(""))
        .setSchema(part(subject.path().directory()))
        .setParent(part(subject.isPart() ? subject.path().name() : ""))
        .setName(part(subject.isPart() ? subject.part() : subject.path().name()))
        .build();
  }

  public static Subject subject(ComparisonIdentity identity) {
    if (!identity.getCatalog().getNormalized().isEmpty()
        || identity.getSignatureCount() > 0
        || identity.getPathCount() > 0) {
      throw foreign(identity.getName().getSource());
    }
    return subject(
        identity.getKind(),
        identity.getSchema().getNormalized(),
        identity.getParent().getNormalized(),
        identity.getName().getNormalized());
  }

  private static Subject subject(String kind, String directory, String parent, String name) {
    return parent.isEmpty()
        ? Subject.object(kind, new SchemePath(directory, name))
        : new Subject(kind, new SchemePath(directory, parent), name);
  }

  private static ComparisonPart part(String text) {
    return ComparisonPart.newBuilder().setSource(text).setNormalized(text).build();
  }

  private static Refusal foreign(String name) {
    return Refusal.invalid(
        "the identity of %s has an engine, a catalog, a path or an overload that YDB does not",
        Reason.name(name));
  }
}
