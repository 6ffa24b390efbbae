// Every name that an export uses. The `gen_ai` ones are OpenTelemetry's, and are still in development there.

export const ATTRIBUTE = {
  operation: 'gen_ai.operation.name',
  provider: 'gen_ai.provider.name',
  conversation: 'gen_ai.conversation.id',
  agentName: 'gen_ai.agent.name',
  requestModel: 'gen_ai.request.model',
  responseModel: 'gen_ai.response.model',
  responseId: 'gen_ai.response.id',
  toolName: 'gen_ai.tool.name',
  toolCallId: 'gen_ai.tool.call.id',
  errorType: 'error.type',

  role: 'crewtop.role',
  agentId: 'crewtop.agent.id',
  status: 'crewtop.status',
  outcome: 'crewtop.outcome',
  modelSource: 'crewtop.model.source',
  cost: 'crewtop.cost.usd',
  costBasis: 'crewtop.cost.basis',
  runCost: 'crewtop.run.cost.usd',
  consultations: 'crewtop.consultations',
  clientVersion: 'crewtop.client.version',
  timeKnown: 'crewtop.time.known',
  verdict: 'crewtop.verdict',
  rule: 'crewtop.rule',
  findingCode: 'crewtop.finding.code',
  findingSeverity: 'crewtop.finding.severity',
  denialCause: 'crewtop.denial.cause',
} as const;

export const roleCostAttribute = (role: string): string => `crewtop.run.${role}.cost.usd`;
export const usageAttribute = (ending: string): string => `gen_ai.usage.${ending}`;
export const usageMetric = (ending: string): string => `gen_ai.client.inference.usage.${ending}`;

export const OPERATION = { agent: 'invoke_agent', reply: 'chat', call: 'execute_tool' } as const;
export const EVENT = { finding: 'crewtop.finding', denial: 'crewtop.denial', ruling: 'crewtop.ruling' } as const;
export const METRIC = { cost: 'crewtop.cost', runs: 'crewtop.runs' } as const;

/** The endings of the usage attributes and counters. */
export const USAGE = {
  input: 'input_tokens',
  output: 'output_tokens',
  cacheRead: 'cache_read.input_tokens',
  cacheWrite: 'cache_write.input_tokens',
} as const;

export const PROVIDER = 'anthropic';
