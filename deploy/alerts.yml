# Example Prometheus rules for the /metrics of `trueup serve`, scraped as the job "trueup".
# Every server reports the same figures, so each rule takes the maximum over servers.
groups:
  - name: trueup
    rules:
      - alert: TrueupMetricsMissing
        expr: absent(trueup_sweeping)
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No metrics from Trueup. Its server or its database is down.
          next: trueup doctor

      - alert: TrueupNotSweeping
        expr: max(trueup_sweeping) == 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: No sweep is finishing. Check the workers, beat and the broker.
          next: trueup status

      - alert: TrueupStuck
        expr: max by (provider, reason) (trueup_stuck) > 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} stuck at {{ $labels.provider }} ({{ $labels.reason }})."
          next: trueup stuck

      - alert: TrueupDeadDeliveries
        expr: max by (receiver) (trueup_dead_events) > 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} events never reached {{ $labels.receiver }}."
          next: trueup events --dead

      - alert: TrueupReceiverDown
        expr: max by (kind, name) (trueup_trouble_age_seconds{kind=~"receiver_.*"})
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.name }} has taken no announcement for {{ $value | humanizeDuration }}."
          next: trueup status

      - alert: TrueupProviderDown
        expr: max by (provider) (trueup_provider_up) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "Sends or lookups fail at {{ $labels.provider }}, or it refuses our credentials."
          next: trueup status

      - alert: TrueupLookupsFailing
        expr: max by (provider) (trueup_lookup_errors) > 10
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Lookups fail for {{ $value }} operations at {{ $labels.provider }}."
          next: trueup status

      - alert: TrueupFallingBehind
        expr: max by (provider) (trueup_due_lag_seconds) > 600 and max by (provider) (trueup_provider_up) == 1
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "Work for {{ $labels.provider }} has been due for {{ $value | humanizeDuration }}."
          next: trueup status

      - alert: TrueupOldOperation
        expr: max(trueup_oldest_unresolved_age_seconds) > 7 * 86400
        labels: {severity: ticket}
        annotations:
          summary: "An operation has been unresolved for {{ $value | humanizeDuration }}."
          next: trueup status

      - alert: TrueupCardsNotExecuted
        expr: max(min_over_time(trueup_unexecuted_cards[1h])) > 0
        for: 1h
        labels: {severity: ticket}
        annotations:
          summary: Answered cards have been waiting to be carried out for an hour.
          next: trueup status

      - alert: TrueupDeliveriesBehind
        expr: max by (receiver) (trueup_undelivered_events) > 100
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.receiver }} is owed {{ $value }} events."
          next: trueup status

      - alert: TrueupLeftPaused
        expr: max by (what, name) (trueup_paused) == 1
        for: 4h
        labels: {severity: ticket}
        annotations:
          summary: "The pause of {{ $labels.what }} ({{ $labels.name }}) has lasted four hours."
          next: trueup status
