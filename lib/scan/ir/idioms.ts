// Names that mean one thing across languages and libraries. They are tried where no library's own file speaks.

// Of a function that is given another.
/** Functions that keep a callback for later rather than run it now. */
export const KEEPS_CALLBACK =
  /^(?:on|once|addListener|addEventListener|addHook|setTimeout|setImmediate|AfterFunc|subscribe)$/;
/** At a file's top level most callbacks are definitions. These are the ones that start-up runs. */
export const RUNS_AT_ONCE =
  /^(?:forEach|listen|ready|remember|singleton|register|Route|Group|after|run|start|connect|waterfall|series|parallel|[aA]dd[A-Z]\w*|[cC]onfigure\w*)$/;
/** The method that a subscription calls on the object that it is given. */
export const HANDLER_METHOD = /^(?:ConsumeClaim|HandleMessage|[hH]andle|onMessage|handleDelivery)$/;

// Of what is done about a failure.
export const RECOVERS =
  /^(?:catch|onErrorResume|onErrorReturn|exceptionally|recover|unwrap_or\w*|getOrElse|getOrDefault)$/;
/** The types that are wide enough to take a failure to connect, so that no later clause sees one. */
export const TAKES_OUTAGE =
  /^(?:Throwable|\w+Error)$|(?:^|\.)(?:(?:Http)?Request|Connect\w*|IO|SQL|DataAccess|RestClient|Mail|Messaging)?Exception$/;
export const ENDS_PROCESS = /(?:^|\.)(?:Fatal\w*|fatal\w*Exit|[eE]xit|FailFast|exitProcess)$/;
/** Not `login`, `logout` or `logic`. */
export const LOGS =
  /(?:^|[._$@:\\])(?:console|(?:s?log|Log|LOG)(?!in(?!f)|out(?!p)|ic)\w*|\w*[lL]ogger|span|Sentry|Console|Debug|zap|tracing)(?:\.|$)|(?:^|\.)e?[pP]rint\w*$|^(?:puts|warn|error_log)$|capture_?[eE]xception$|^(?:Bugsnag|Honeybadger|Airbrake|Rollbar|Appsignal|Rails\.error)\./;
export const REPORTS_FAILURE =
  /reject|^next$|^(?:callback|cb|done)$|err|abort|fail|problem|badrequest|^n?ack$|^nak$|^flash$|^set_code$/i;
export const ERROR_STATUS =
  /^(?:Status)?(?:Internal|BadGateway|ServiceUnavailable|GatewayTimeout|BadRequest|NotFound|Unauthorized|INTERNAL_|SERVICE_UNAVAILABLE|HTTP_[45]\d\d|BAD_)/;

// Of what ends a retry loop in time.
export const READS_CLOCK =
  /(?:^|\.)(?:now|utcnow|since|until|elapsed\w*|monotonic|time|currentTimeMillis|nanoTime|isExpired|(?<!^time\.)(?:is)?(?:before|after))$/i;
export const STARTS_TIMER =
  /(?:^|\.)(?:After|NewTimer|WithTimeout|WithDeadline|AbortSignal\.timeout|CancellationTokenSource|CancelAfter)$/;

// Of the mode that a program runs in.
export const DEVELOPMENT_FLAG = /(?:^|\.)(?:DEBUG|app\.debug|env\.(?:DEV|(?:development|test|local)\?))$/;
/** In capitals, since a record's own `environment` is data. */
export const MODE_SETTING = /(?:^|[._])(?:ENV|ENVIRONMENT)$|^Rails\.env$/;
