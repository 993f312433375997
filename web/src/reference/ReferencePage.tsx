import { Fragment, type ReactNode, useEffect, useState } from "react";
import { requestJson } from "../shared/requests.ts";
import type { Content, Description, Operation, Schema } from "./openapi.ts";

const CARD = "grid gap-3 rounded-2xl bg-white p-5 shadow-sm ring-sky-600 target:ring-2";
const LINK = "text-sky-800 underline";

/** The server's OpenAPI description, to read. The usual viewers load their scripts from another site. */
export default function ReferencePage() {
  const [api, setApi] = useState<Description | Error>();
  useEffect(() => {
    requestJson<Description>("/openapi.json").then(setApi, setApi);
  }, []);
  if (!api) return null;
  if (api instanceof Error) return <p role="alert">{api.message}</p>;

  return (
    <main className="mx-auto grid max-w-4xl gap-4 p-5">
      <h1 className="font-extrabold text-3xl text-forest">
        {api.info.title} {api.info.version}: HTTP API
      </h1>
      <a href="/openapi.json" className={LINK}>
        openapi.json
      </a>
      <h2 className="mt-4 font-bold text-2xl">Routes</h2>
      {Object.entries(api.paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => (
          <Route key={method + path} name={`${method.toUpperCase()} ${path}`} {...operation} />
        )),
      )}
      <h2 className="mt-4 font-bold text-2xl">Types</h2>
      {Object.entries(api.components.schemas).map(([name, schema]) => (
        <Shape key={name} name={name} schema={schema} />
      ))}
    </main>
  );
}

function Route({ name, description, parameters = [], requestBody, responses }: Operation & { name: string }) {
  return (
    <section className={CARD}>
      <h3 className="font-bold font-mono text-lg">{name}</h3>
      {description && <p>{description}</p>}
      <dl>
        {parameters.map((parameter) => (
          <Row key={parameter.name} term={parameter.name}>
            <Type schema={parameter.schema} /> in the {parameter.in}
          </Row>
        ))}
        {requestBody && (
          <Row term="body">
            <Body content={requestBody.content} />
          </Row>
        )}
        {Object.entries(responses).map(([status, response]) => (
          <Row key={status} term={status}>
            {response.description} {status < "300" && <Body content={response.content ?? {}} />}
          </Row>
        ))}
      </dl>
    </section>
  );
}

function Shape({ name, schema }: { name: string; schema: Schema }) {
  return (
    <section id={name} className={CARD}>
      <h3 className="font-bold font-mono text-lg">{name}</h3>
      {schema.description && <p>{schema.description}</p>}
      {!schema.properties && <Type schema={schema} />}
      <dl>
        {Object.entries(schema.properties ?? {}).map(([field, its]) => (
          <Row key={field} term={schema.required?.includes(field) ? field : `${field}?`}>
            <Type schema={its} />
            {its.default != null && ` = ${JSON.stringify(its.default)}`}
            <span className="block text-stone-600">{its.description}</span>
          </Row>
        ))}
      </dl>
    </section>
  );
}

function Row({ term, children }: { term: string; children: ReactNode }) {
  return (
    <div className="grid gap-x-4 border-stone-200 border-t py-1.5 sm:grid-cols-[11rem_1fr]">
      <dt className="font-mono font-semibold">{term}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Body({ content }: { content: Content }) {
  return Object.entries(content).map(([media, { schema, itemSchema }]) => {
    const shown = schema ?? itemSchema?.properties?.data?.contentSchema;
    return (
      <span key={media} className="block">
        {shown && <Type schema={shown} />} <span className="text-stone-600">as {media}</span>
      </span>
    );
  });
}

function Type({ schema }: { schema: Schema }) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) {
    return (
      <a href={`#${name}`} className={LINK}>
        {name}
      </a>
    );
  }
  const kinds = schema.anyOf ?? schema.oneOf;
  if (kinds) {
    return kinds.map((kind, place) => (
      <Fragment key={JSON.stringify(kind)}>
        {place > 0 && " | "}
        <Type schema={kind} />
      </Fragment>
    ));
  }
  const item = schema.items ?? schema.prefixItems?.[0];
  if (item) {
    return (
      <>
        list of <Type schema={item} />
      </>
    );
  }
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const limit = schema.maxLength ? ` of up to ${schema.maxLength} characters` : "";
  return values?.map((value) => JSON.stringify(value)).join(" | ") ?? `${schema.type ?? "any"}${limit}`;
}
