<!-- Keeps ArchUnit quiet. -->
<configuration>
  <root level="off"/>
</configuration>
