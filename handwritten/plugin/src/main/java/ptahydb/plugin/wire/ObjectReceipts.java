package ptahydb.plugin.wire;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonState;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.PlanningReceipt;
import ptahydb.wire.StepIdentity;

/** The account that a plan gives of each object it assesses, whether or not that one changes. */
public final class ObjectReceipts {
  private static final Comparator<ComparisonIdentity> HOST_ORDER =
      Comparator.comparing(ComparisonIdentity::getKind)
          .thenComparing(identity -> identity.getDatabase().getNormalized())
          .thenComparing(identity -> Identities.subject(identity).path());

  private ObjectReceipts() {}

  /** One for each object that a side names, in the first spelling it has. */
  public static List<PlanningReceipt> of(
      PlanFeaturesRequest request, Map<Subject, List<StepIdentity>> steps) {
    var assessed = new TreeSet<>(HOST_ORDER);
    Stream.of(request.getDesiredObjects(), request.getCurrentObjects())
        .flatMap(ObjectReceipts::named)
        .filter(subject -> request.getContextKindsList().contains(subject.getKind()))
        .forEachOrdered(assessed::add);
    return assessed.stream()
        .map(subject -> {
          List<StepIdentity> own = steps.getOrDefault(Identities.subject(subject), List.of());
          return PlanningReceipt.newBuilder()
              .setSubject(subject)
              .setKind(subject.getKind())
              .setStrategy(own.isEmpty() ? "leave it as it is" : "its own steps carry it through")
              .addAllSteps(own)
              .build();
        })
        .toList();
  }

  private static Stream<ComparisonIdentity> named(ComparisonState side) {
    return Stream.concat(
        side.getRecordsList().stream().map(ComparisonRecord::getSubject),
        side.getCoverage().getSubjectsList().stream()
            .filter(claim -> claim.getKind().equals(claim.getSubject().getKind()))
            .map(ComparisonSubjectCoverage::getSubject));
  }
}
