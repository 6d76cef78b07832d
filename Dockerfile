FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --pack-destination /tmp

FROM node:22-slim
COPY --from=build /tmp/skills-exchange-*.tgz /tmp/
RUN npm install --global --ignore-scripts /tmp/skills-exchange-*.tgz \
  && npm cache clean --force \
  && install --directory --owner node --group node /data
USER node
WORKDIR /data
VOLUME /data
ENV HOST=0.0.0.0 PORT=3000
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["skills-exchange", "start"]
