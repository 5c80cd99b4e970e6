# Marks in a Linux container, for instructors on macOS or Windows. See docs/containment.md.
FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 r-base-core \
    r-cran-mass r-cran-e1071 r-cran-mvtnorm r-cran-lpsolve r-cran-quadprog && rm -rf /var/lib/apt/lists/*
COPY . /opt/propgrade
RUN pip install --no-cache-dir /opt/propgrade && rm -rf /opt/propgrade
# The built-in course keeps its marking banks under this folder, which must outlive the container.
ENV XDG_DATA_HOME=/work
WORKDIR /work
ENTRYPOINT ["propgrade"]
