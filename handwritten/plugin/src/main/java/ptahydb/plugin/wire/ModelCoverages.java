package ptahydb.plugin.wire;

import java.util.List;
import ptahydb.kernel.Reason;
import ptahydb.wire.Envelope;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKindCoverage;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ModelSubjectCoverage;
import ptahydb.wire.Reference;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;

/** What a source or a read tells the host that it knows. */
public final class ModelCoverages {
  public static final ModelKnowledge COMPLETE =
      ModelKnowledge.newBuilder().setState(ModelKnowledge.State.COMPLETE).build();

  /** Why no object of any kind is described at a name that Ptah keeps for its own storage. */
  public static final Reason RESERVED = Reason.of("Ptah uses that name itself");

  public static final ModelKnowledge NOT_COVERED =
      unknown(ModelKnowledge.State.UNINSPECTED, Reason.of("it was not read"));

  private ModelCoverages() {}

  /** A source that speaks for every object of the models, and declares these values. */
  public static ModelCoverage.Builder declared(List<ValueModel> models, List<Envelope> values) {
    var coverage = ModelCoverage.newBuilder().setRepresentation(ValueInput.Representation.DESIRED);
    for (ValueModel model : models) {
      coverage.addKinds(ModelKindCoverage.newBuilder().setModel(model).setKnowledge(COMPLETE));
    }
    values.forEach(value -> coverage.addSubjects(known(value)));
    return coverage;
  }

  public static ModelSubjectCoverage known(Envelope value) {
    return subject(value.getKind(), value.getOwner(), COMPLETE);
  }

  public static ModelSubjectCoverage subject(
      String kind, Reference subject, ModelKnowledge knowledge) {
    return ModelSubjectCoverage.newBuilder()
        .setKind(kind)
        .setSubject(subject)
        .setNormalizedSubject(subject)
        .setKnowledge(knowledge)
        .build();
  }

  public static ModelKnowledge unknown(ModelKnowledge.State state, Reason why) {
    return ModelKnowledge.newBuilder().setState(state).setReason(why.line()).build();
  }

  public static ModelKnowledge weaker(ModelKnowledge one, ModelKnowledge other) {
    return isKnown(one) ? other : one;
  }

  public static boolean isKnown(ModelKnowledge knowledge) {
    return switch (knowledge.getState()) {
      case COMPLETE, ABSENT, DEFAULTED -> true;
      case UNINSPECTED, UNREPRESENTABLE, STATE_UNSPECIFIED, UNRECOGNIZED -> false;
    };
  }

  /** Whether a region that names a schema, or its whole subtree, holds a directory. */
  public static boolean holds(String schema, boolean subtree, String directory) {
    return directory.equals(schema)
        || (subtree && (schema.isEmpty() || directory.startsWith(schema + "/")));
  }
}
