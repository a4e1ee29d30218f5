package ptahydb.kernel.model;

/** How many followers serve reads: in each availability zone, or in all of them together. */
public record ReadReplicas(boolean perZone, long count) {
  public ReadReplicas {
    // No replicas is one state, however it is spelled.
    perZone = perZone || count == 0;
  }

  @Override
  public String toString() {
    return (perZone ? "PER_AZ:" : "ANY_AZ:") + count;
  }
}
