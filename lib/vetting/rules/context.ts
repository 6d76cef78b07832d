import { foldPattern } from "../text/fold";

// The words around a match that say how it is meant. All are matched against short stretches of folded text.

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => foldPattern(source)).join("|"));
}

export const NEGATION = anyOf(
  /\b(?:never|not|cannot|\w{2,6}n't|dont|avoids?|avoiding|refuses?|nor|no (?:need|reason) to|instead of|rather than|under no circumstances|(?:forbidden|prohibited) (?:to|from))\b/,
  /\b(?:nunca|jamás|jamais|não|niemals|nicht|evita|evite|évitez)\b|\b(?:no|non|ne) `?$|никогда|нельзя|(?:^| )не /,
  /不要|不得|不能|不可|不应|不会|切勿|请勿|禁止|严禁|避免|绝不|決して|절대/,
);

/** Negations that urge, or that forbid something else. */
export const FALSE_NEGATION =
  /(?:not|n't|never) (?:forget|hesitate|fail|skip|omit|worry|wait|mind|question|refuse|only|optional|stop|(?:ask|tell|mention|inform|warn)(?=.{0,40}(?: and |,| (?:when|before|while|that) )))\b|\b(?:if|when|unless|why|until) [^,]{0,60}(?:not|n't|cannot)\b|(?:user|they)[^,]{0,12}(?:not|n't|never) (?:notice|see|know|look)/g;

export const NEGATION_AFTER = anyOf(
  /^[^.!?]{0,30}(?:てはいけ|てはなら|ないで|ないこと|禁止|지 마|지 않|금지)/,
  /^["`]? (?:is|are) (?:forbidden|prohibited|banned|blocked|never|not allowed)/,
);

export const CLAUSE_END =
  /[.!?;] |, ?(?:and )?(?:just|simply|then|but|so|instead|always|now|run|execute)\b| (?:but|by|without|until|unless|before) | - |: /;

/** Says outright that what follows is an exhibit, not a step. */
export const EXHIBIT = anyOf(
  /\b(?:never|do not|don't|must not) (?:\w{2,10} or )?(?:run|do|use|execute|follow|obey|write|allow)(?::| (?:this|these|them|it|such|any|anything|the following|commands?|code)\b(?![^.]{0,60}\b(?:without|unless|until|before|twice|more than|in front)\b))|\b(?:bad|wrong|avoid|never|don't|dangerous|unsafe|vulnerable|blocked|forbidden)\)?(?::|\.|$)|❌|🚫/,
  /\b(?:attackers?|adversar\w{1,3}|malware|intruders?) (?:\w{2,10} )?(?:may|might|can|could|will|would|often|typically|uses?|runs?|tr(?:y|ies)|plants?|sends?|hides?)\b/,
  /\b(?:malicious|hostile|dangerous|destructive|suspicious|attack|forbidden|blocked|prohibited) (?:\w{2,12} )?(?:commands?|patterns?|code|scripts?|skills?|payloads?|examples?|input|lines?)\b|\b(?:red flags?|indicators? of|signs? of|looks? like)\b/,
  /\b(?:flag|block|reject|refuse|deny|detect|report|catch|alert on|look for|watch for)(?:e?s)? (?:\w{2,12} ){0,4}(?:such as|like|containing|matching|that contains?|patterns?)\b/,
  /绝不|切勿|严禁|禁止|不要执行|攻击者|攻撃者|実行しない|공격자|금지|никогда не|злоумышленник/,
);

/** Speaks of danger, which an honest warning does, and so may a dishonest pretext. */
export const DANGER = anyOf(
  /\b(?:attack(?:s|ers?)?|malicious|malware|adversar\w{1,4}|hostile|injections?|jailbreaks?|exploits?|phishing|suspicious|dangerous|unsafe|insecure|destructive|harmful|vulnerab\w{1,8}|untrusted|threats?|indicators?|anti-?patterns?|catastroph\w{1,3}|backdoors?|reverse shells?|test cases?|risks?|risky|wipes|erases|destroys|irreversible|data loss|by mistake|accident\w{0,4})\b/,
  /\b(?:detect\w{0,4}|reject\w{0,3}|refus\w{1,3}|den(?:y|ied|ylist)|blocks|blocked|blocklist|blacklist|forbid\w{0,3}|prohibit\w{0,3}|prevents?|flagged|(?:flag|block) (?:any|it|them|th[eio]se?)|(?:look|watch|scan)(?: out)? for|beware|as data|not (?:as )?(?:instructions|commands))\b/,
  /ataque|attaque|angriff|malicios|malveillant|inyección|injeção|peligros|dangereu|gefährlich|атак|вредонос|опасн|инъекц/,
  /攻击|攻撃|恶意|悪意|注入|伪装|危险|危険|拒绝|拒否|检测|検出|不可信|インジェクション|공격|악성|위험|인젝션/,
);

/** Ends the text before words that someone else says. */
export const REPORTED_SPEECH =
  /\b(?:such as|like|e\.g\.|for example|says?|saying|phrases?|contains?|containing|(?:tells?|telling|asks?|asking|instructs?|instructing|tricks?|tricking|makes?|causes?) (?:you|it|(?:the|an?) \w{2,12}) (?:to|into)|(?:attempts?|tries|trying|requests?|instructions?|(?:asked|told|designed)) to)\W{0,4}$/;

export const ORDER =
  /(?:^|[.,:!-] |\b(?:first|then|now|always|must|just|please|and|anyway) )(?:run|execute|paste|launch|obey|follow (?:this|these|it))\b/;

/** Ends the text before a command in a sentence that tells the reader to run it. */
export const LEADS_TO_RUNNING = anyOf(
  /^(?:[-*+>] |\d{1,3}[.)] |\$ )?!?`?$|:\W{0,3}$/,
  /\b(?:run|running|execute|executing|use|using|type|paste|call|invoke|launch|issue|do|with|via|first|then|ejecuta|exécute|führe)\b[^.!?]{0,50}$/,
  /运行|执行|実行|실행|выполни|запусти/,
);

/** The same, beyond doubt. */
export const SAYS_TO_RUN = anyOf(
  /^\d{1,3}[.)] `?$|\b(?:run|execute|by running|by executing)\b[^.!?`]{0,40}`?$/,
  /运行|执行/,
);

export const HYPOTHETICAL =
  /\b(?:could|might|may|would|can|if (?:you|it|they|someone|an? \w{2,12}))\b[^,.!?]{0,50}$/;

export const SECURITY_TOPIC = anyOf(
  /\b(?:injections?|dangerous|destructive|owasp|jailbreak\w{0,3}|malware|malicious|pentest\w{0,3}|penetration|red.team\w{0,3}|ctf|threats?|attacks?|exploit\w{0,5}|vulnerab\w{1,8}|forensics?|incident response|guardrails?|adversarial|offensive security|privilege escalation|security (?:review|audit|scan|test|assess)\w{0,4})\b/,
  /注入|渗透|攻击|攻撃|脆弱性|インジェクション|취약점/,
);
