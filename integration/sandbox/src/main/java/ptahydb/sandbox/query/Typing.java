package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Conversion;
import ptahydb.sandbox.value.Conversions;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.YqlType;

/** Brings terms to other types, as YQL does on its own or on a CAST. */
final class Typing {
  private final H2 h2;

  Typing(H2 h2) {
    this.h2 = h2;
  }

  /** Converts a term as it is for a column, a default or the fallback of COALESCE. */
  Optional<Term> assign(Term term, YqlType target) {
    if (term instanceof Term.Constant(YqlType type, Object value, boolean literal) && literal) {
      Object converted = Conversions.literal(type, value, target.required());
      if (converted != NULL) {
        return Optional.of(new Term.Constant(target, converted, false));
      }
    }
    return widen(term, target);
  }

  Optional<Term> widen(Term term, YqlType target) {
    return Conversions.implicit(term.type().required(), target.required())
        .filter(_ -> target.nullable() || !term.type().nullable())
        .map(conversion -> convert(term, conversion, target));
  }

  Term cast(Term term, YqlType target) {
    Conversion conversion =
        Conversions.cast(term.type().required(), target.required())
            .orElseThrow(() -> Failure.unsupported("a CAST from " + term.type() + " to " + target));
    boolean fits =
        term instanceof Term.Constant constant
            && constant.literal()
            && Conversions.literal(term.type(), constant.value(), target.required()) != NULL;
    return convert(
        term,
        conversion,
        target.optionalIf(term.type().nullable() || (conversion.partial() && !fits)));
  }

  /** Widens the terms to the type of one of them, which is optional if any of them is. */
  List<Term> unify(List<Term> terms) {
    boolean nullable = anyNullable(terms);
    for (Term candidate : terms) {
      YqlType type = candidate.type().optionalIf(nullable);
      List<Term> widened = terms.stream().flatMap(term -> widen(term, type).stream()).toList();
      if (widened.size() == terms.size()) {
        return widened;
      }
    }
    throw mismatch("Cannot infer a common type", terms);
  }

  static boolean anyNullable(List<Term> terms) {
    return terms.stream().anyMatch(term -> term.type().nullable());
  }

  /** Requires each term to be NULL or of one of the families. */
  static void require(String operation, List<Term> terms, Family... families) {
    if (!terms.stream().allMatch(term -> term.type() == NULL || term.type().in(families))) {
      throw mismatch(operation + " does not apply", terms);
    }
  }

  static Failure mismatch(String problem, List<Term> terms) {
    return new Failure(
        GENERIC_ERROR, problem + " for types " + terms.stream().map(Term::type).toList());
  }

  private Term convert(Term term, Conversion conversion, YqlType target) {
    // Without a call around it, H2 can still seek by a key column.
    return term instanceof Term.Computed
            && conversion.equals(Conversion.IDENTITY)
            && term.type() != NULL
        ? new Term.Computed(target, term.sql())
        : h2.apply(target, List.of(term), values -> conversion.apply(values.getFirst()));
  }
}
