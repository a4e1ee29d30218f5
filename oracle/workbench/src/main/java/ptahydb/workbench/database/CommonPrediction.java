package ptahydb.workbench.database;

import ptahydb.wire.CommonObjectSupport;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.Reference;
import ptahydb.wire.SQLView;
import ptahydb.workbench.compare.CommonChanges;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Key;

/** The common objects that a database would hold after these were created in it. */
public final class CommonPrediction {

  private CommonPrediction() {}

  public static ObservedCommonObjects of(Target target, DeclaredCommonObjects declared) {
    ObservedCommonObjects.Builder held = ObservedCommonObjects.newBuilder();
    for (CommonObjectSupport.Kind kind : target.engine().getCommonObjects().getKindsList()) {
      held.addCoverageBuilder()
          .setKind(kind)
          .getKnowledgeBuilder()
          .setState(ModelKnowledge.State.COMPLETE);
    }
    DeclaredCommonObjects prepared = CommonChanges.prepare(target, declared);
    for (SQLView view : prepared.getViewsList()) {
      Reference identity = Key.of(view).reference(target.engine().getId());
      held.addViewsBuilder().setIdentity(identity).setBody(view.getBody());
      if (!view.getComment().isEmpty()) {
        held.addCommentsBuilder().setObject(identity).setText(view.getComment());
      }
    }
    HeldAccess.predict(target.engine().getId(), prepared, held);
    return held.build();
  }
}
